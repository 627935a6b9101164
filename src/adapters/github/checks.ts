import * as z from 'zod';
import type { Annotation, OwnCheck, RepositoryApi } from '../../domain/forge.ts';
import type { CiRun } from '../../domain/verdict.ts';
import { encodePath } from './paths.ts';
import { text, time, writtenId } from './schemas.ts';
import type { Scope } from './scope.ts';

const ANNOTATIONS_PER_REQUEST = 50;
const ANNOTATION_TITLE_LENGTH = 255;

const checkRun = z.object({
  id: z.number(),
  name: z.string(),
  external_id: text,
  status: z.string(),
  conclusion: z.string().nullable(),
  started_at: time.nullable(),
  app: z.object({ id: z.number(), slug: z.string().optional() }).nullable(),
});

const checkRuns = z.object({ check_runs: z.array(checkRun) }).transform((reply) => reply.check_runs);

const statuses = z
  .object({ statuses: z.array(z.object({ context: z.string(), state: z.string() })) })
  .transform((reply) => reply.statuses);

const byId = (a: { id: number }, b: { id: number }): number => a.id - b.id;

/** Reads a check run's conclusion or a status's state. Whatever ended in another way did not pass. */
function stateOf(outcome: string | null): CiRun['state'] {
  if (outcome === null || outcome === 'pending') return 'pending';
  if (outcome === 'skipped' || outcome === 'neutral') return 'skipped';
  return outcome === 'success' ? 'success' : 'failure';
}

function annotationJson({ path, startLine, endLine, level, title, message }: Annotation): object {
  const short = [...title].slice(0, ANNOTATION_TITLE_LENGTH).join('');
  return { path, start_line: startLine, end_line: endLine, annotation_level: level, title: short, message };
}

type ChecksApi = Pick<RepositoryApi, 'ciRuns' | 'ownChecks' | 'createCheck' | 'updateCheck'>;

export function checksApi({ api, path, self }: Scope): ChecksApi {
  const commit = (sha: string, rest: string) => path(`/commits/${encodePath(sha)}/${rest}`);
  return {
    async ciRuns(sha, ownName) {
      const [runs, states] = await Promise.all([
        api.list(commit(sha, 'check-runs'), checkRuns, { filter: 'latest' }),
        api.list(commit(sha, 'status'), statuses),
      ]);
      // GitHub's "latest" is per suite, and a workflow that ran twice has two suites.
      const latest = new Map(runs.sort(byId).map((run) => [run.name, run]));
      return [
        ...[...latest].map(([name, run]) => ({
          name,
          state: stateOf(run.status === 'completed' ? run.conclusion : null),
        })),
        ...states.map(({ context, state }) => ({ name: context, state: stateOf(state) })),
      ]
        .filter(({ name }) => name !== ownName)
        .sort((a, b) => Number(a.name > b.name) - Number(a.name < b.name));
    },

    async ownChecks(sha, name) {
      const runs = await api.list(commit(sha, 'check-runs'), checkRuns, { check_name: name, filter: 'all' });
      const own: OwnCheck[] = [];
      for (const { id, app, external_id: externalId, started_at: startedAt } of runs.sort(byId)) {
        if (app && (await self.runsAs(app))) own.push({ id, externalId, startedAt: startedAt ?? '' });
      }
      return own;
    },

    async createCheck(sha, name, { externalId, conclusion, title, summary, annotations }) {
      const output = (from: number) => ({
        title,
        summary,
        annotations: annotations.slice(from, from + ANNOTATIONS_PER_REQUEST).map(annotationJson),
      });
      const run = { name, head_sha: sha, external_id: externalId, status: 'completed', conclusion, output: output(0) };
      const id = await api.write('POST', path('/check-runs'), writtenId, run);
      for (let from = ANNOTATIONS_PER_REQUEST; from < annotations.length; from += ANNOTATIONS_PER_REQUEST) {
        await api.write('PATCH', path(`/check-runs/${id}`), writtenId, { output: output(from) });
      }
      return id;
    },

    async updateCheck(id, { externalId, conclusion, title, summary }) {
      const run = { external_id: externalId, status: 'completed', conclusion, output: { title, summary } };
      await api.write('PATCH', path(`/check-runs/${id}`), writtenId, run);
    },
  };
}
