import type { CiRun } from '../../domain/verdict.ts';
import { asCode, byRule, listed, type RuleResult } from './result.ts';

/** How a criterion names a sort of check, and how such a check is usually named. */
const SORTS = [
  { asked: /\b(?:lint\w*|eslint|ruff)\b/i, run: /lint|ruff|biome|clippy|rubocop|style/i },
  { asked: /\b(?:type-? ?check\w*|mypy|tsc)\b/i, run: /type|mypy|tsc|pyright/i },
  { asked: /\b(?:e2e|end-to-end)\b/i, run: /e2e|end.to.end|playwright|cypress/i },
  { asked: /\b(?<!(?:e2e|end) )(?:tests?|specs|suites?)\b/i, run: /test|spec|jest|unit/i },
  { asked: /\bbuilds?\b/i, run: /build|compile/i },
];
const EVERYTHING = /\b(?:ci|pipelines?|checks|gates)\b/i;
const CATCH_ALL = /\b(?:ci|build|checks?|verify|pipeline|jenkins|travis|circleci|buildkite)\b/i;
/** Bots that look after a pull request without building or testing it. */
const HOUSEKEEPING =
  /(?<![a-z])(?:label\w*|triage|(?:auto-?)?assign\w*|greeting\w*|welcome|stale|cla|dco|wip|semantic|title|milestone|auto-?merge|dependabot|release.drafter\w*|notify)(?![a-z])/i;

/** The runs that answer the criterion. One that names a sort of check is not failed by a run of another sort. */
function runsAskedFor(text: string, runs: readonly CiRun[]): CiRun[] | null {
  const sorts = SORTS.filter(({ asked }) => asked.test(text));
  if (sorts.length === 0 || EVERYTHING.test(text)) return [...runs];
  const named = sorts.map((sort) => runs.filter(({ name }) => sort.run.test(name)));
  return named.every((found) => found.length > 0) ? [...new Set(named.flat())] : null;
}

const namesOf = (runs: readonly CiRun[]): string => listed(runs.map(({ name }) => asCode(name)).sort());

export function ruleOnCi(text: string, runs: readonly CiRun[] | null): RuleResult {
  if (!runs) return byRule('manual', 'Needs CI results, which only a pull request has.');
  const ran = runs.filter(({ state }) => state !== 'skipped');
  if (ran.length === 0) return byRule('manual', 'No check has run on this commit.');
  const asked = runsAskedFor(text, ran);
  // A workflow's missing jobs may be of any sort.
  const relevant = ran.filter((run) => run.wholeWorkflow || (asked ?? ran).includes(run));
  const inState = (state: CiRun['state']): CiRun[] => relevant.filter((run) => run.state === state);
  const [failed, pending] = [inState('failure'), inState('pending')];
  if (failed.some((run) => asked?.includes(run))) return byRule('contradicted', `${namesOf(failed)} failed.`);
  if (pending.length > 0) return byRule('unchecked', `Waiting for ${namesOf(pending)}.`);
  if (failed.length > 0)
    return byRule('manual', `${namesOf(failed)} failed, which may or may not be what this asks about.`);
  const telling = (asked ?? ran.filter(({ name }) => CATCH_ALL.test(name))).filter(
    ({ name }) => !HOUSEKEEPING.test(name),
  );
  if (telling.length === 0)
    return byRule('manual', `${namesOf(ran)} passed, but no check is named for what this asks.`);
  return byRule('evidenced', `${namesOf(asked ?? ran)} passed.`);
}
