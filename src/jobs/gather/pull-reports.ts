import { matchesGlob } from '../../adapters/git/files/glob.ts';
import { failedWith } from '../../domain/errors.ts';
import type { Artifact, RepositoryApi } from '../../domain/forge.ts';
import { joinResults, type ReportSource } from '../../domain/test-results.ts';
import { wasCausedBy } from '../../domain/work.ts';
import type { State } from '../../state/state.ts';
import type { PullFacts } from '../facts.ts';

const REPORT_NAME = /test|spec|unit|cov|report|result|surefire|jacoco|trx/i;
/** An artifact with any other name is opened only if it is this small. A build's output seldom is. */
const SMALL_BYTES = 5 * 1024 * 1024;
const MOST_ARTIFACTS = 50;
/** action.yml uploads the files that its inputs name under this name. */
const KEPT_BY_ACTION = 'pr-agent-reports-*';

const AWAITED = { none: 'no workflow has run on this commit yet', running: 'CI is still running', ended: null };
const NOT_LOOKED_FOR: ReportSource = { identity: [], awaited: AWAITED.none, read: null };
const FORBIDDEN = "The workflows' artifacts may not be read without the permission `actions: read`.";

/** Where a run that no event started gets its reports: from files, or else from the head's artifacts. */
export interface ReportsByHand {
  /** `commits` are those that the files may be of. Null where nothing tells. */
  files?: { source: ReportSource; commits: string[] | null } | undefined;
  /** The workflow run that we are part of, which cannot end before we do. */
  ownRun?: number | undefined;
}

interface ReportSources {
  state: Pick<State, 'workflows' | 'artifacts'>;
  reportsByHand?: ReportsByHand | undefined;
}

/** A push costs no request for artifacts, since its workflows have yet to run. */
async function mayHaveReports({ state, reportsByHand }: ReportSources, facts: PullFacts): Promise<boolean> {
  const { pull, checks, memory, linked } = facts;
  if (!linked.tickets.some(({ ticket }) => ticket)) return false;
  const isForgotten = checks.length > 0 && memory.checkedSha !== pull.headSha;
  if (reportsByHand || isForgotten || wasCausedBy(facts, 'rerun') || wasCausedBy(facts, 'swept')) return true;
  return (await state.workflows.get(pull.repository.name, pull.headSha)) !== null;
}

/** Those that may hold reports, the likeliest first. */
function chosen(artifacts: readonly Artifact[], patterns: readonly string[]): Artifact[] {
  if (patterns.length > 0)
    return artifacts.filter(({ name }) => [...patterns, KEPT_BY_ACTION].some((pattern) => matchesGlob(pattern, name)));
  const named = artifacts.filter(({ name }) => REPORT_NAME.test(name));
  const small = artifacts.filter((each) => !named.includes(each) && each.bytes <= SMALL_BYTES && !each.expired);
  return [...named, ...small.slice(0, Math.max(0, MOST_ARTIFACTS - named.length))];
}

/** An earlier run on this head may have had files that this one lacks. What they showed must not just vanish. */
function reportsOfEarlierRun({ said, checks }: PullFacts): ReportSource | null {
  const rows = checks.length > 0 ? (said?.rows.filter(({ tests }) => tests) ?? []) : [];
  const failedBefore = rows.filter(({ tests }) => tests === 'failed').map(({ id }) => id);
  const awaited = 'this run lacks the reports that an earlier one had';
  return rows.length > 0 ? { identity: [awaited, failedBefore], awaited, failedBefore, read: null } : null;
}

/** Lists the reports of a pull request's head. They are downloaded only if the result must be worked out again. */
export async function findPullReports(
  sources: ReportSources,
  api: RepositoryApi,
  facts: PullFacts,
): Promise<ReportSource> {
  const { state, reportsByHand: { files, ownRun } = {} } = sources;
  const { pull, rules } = facts;
  const repository = pull.repository.name;
  if (files && (files.commits?.includes(pull.headSha) ?? true)) return files.source;
  if (!(await mayHaveReports(sources, facts))) return NOT_LOOKED_FOR;
  const found = await api.artifactsAt(pull.headSha, ownRun).catch((error: unknown) => {
    if (failedWith(error, 'forbidden', 'not-found')) return null;
    throw error;
  });
  const isWanted = rules.require_tests || rules.reports.length > 0;
  const problems = [
    ...(files ? ['The report files are of another commit than the head of this pull request.'] : []),
    ...(!found && isWanted ? [FORBIDDEN] : []),
  ];
  // Later events on this head must see the same reports.
  if (found && found.ci !== 'none') await state.workflows.set({}, repository, pull.headSha);
  const all = chosen(found?.artifacts ?? [], rules.reports);
  if (all.length > MOST_ARTIFACTS)
    problems.push(`Over ${MOST_ARTIFACTS} artifacts may hold reports. Name the right ones with \`reports\`.`);
  const artifacts = all.slice(0, MOST_ARTIFACTS);
  const lacked = artifacts.length + problems.length === 0 && sources.reportsByHand && reportsOfEarlierRun(facts);
  if (lacked) return lacked;
  const read: ReportSource['read'] = async (scope) => {
    const { readArtifacts } = await import('./artifact-results.ts');
    const reader = { api, stored: state.artifacts, repository, expected: rules.reports.length > 0 };
    return joinResults([{ problems }, await readArtifacts(artifacts, scope, reader)]);
  };
  return {
    identity: [...problems, ...artifacts],
    awaited: found && AWAITED[found.ci],
    fromFork: artifacts.some(({ fromFork }) => fromFork),
    read: artifacts.length + problems.length > 0 ? read : null,
  };
}
