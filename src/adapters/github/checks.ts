import * as z from 'zod';
import type { Annotation, OwnCheck, RepositoryApi } from '../../domain/forge.ts';
import { encodePath } from './paths.ts';
import { checkApp, text, time, writtenId } from './schemas.ts';
import type { RepositoryScope } from './scope.ts';

const ANNOTATIONS_PER_REQUEST = 50;
const ANNOTATION_TITLE_LENGTH = 255;

const checkRuns = z.array(z.object({ id: z.number(), external_id: text, started_at: time.nullable(), app: checkApp }));

function annotationJson({ path, startLine, endLine, level, title, message }: Annotation): object {
  const short = [...title].slice(0, ANNOTATION_TITLE_LENGTH).join('');
  return { path, start_line: startLine, end_line: endLine, annotation_level: level, title: short, message };
}

type ChecksApi = Pick<RepositoryApi, 'ownChecks' | 'createCheck' | 'updateCheck'>;

export function checksApi({ api, name: repository, webUrl, path, self }: RepositoryScope): ChecksApi {
  return {
    async ownChecks(sha, name) {
      const runs = await api.list(path(`/commits/${encodePath(sha)}/check-runs`), checkRuns, {
        check_name: name,
        filter: 'all',
      });
      const own: OwnCheck[] = [];
      for (const { id, app, external_id: externalId, started_at: startedAt } of runs.sort((a, b) => a.id - b.id)) {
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
      // Without this, the link leads to the app's address, where there is no page.
      const details = { details_url: `${webUrl}/${repository}/commit/${sha}/checks` };
      const id = await api.write('POST', path('/check-runs'), writtenId, { ...run, ...details });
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
