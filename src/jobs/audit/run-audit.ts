import { setTimeout as sleep } from 'node:timers/promises';
import type { EarlierPull } from '../../analysis/policy/earlier-pulls.ts';
import type { Audit, AuditedPull } from '../../domain/audit.ts';
import { failedWith, InputError, ServiceError } from '../../domain/errors.ts';
import type { Audience, Tracker } from '../../domain/tracker.ts';
import type { History, Merged } from './history.ts';
import { type Trial, tryPull } from './try-pull.ts';

const LONGEST_WAIT_SECONDS = 120;
const TESTS_UNKNOWN =
  'The trial reads no test reports, so `require_tests` was left out. With it, enforce mode may stop more.';

/** Waits out a short rate limit once. A refused login ends the audit, as it would fail every pull request. */
async function patiently(attempt: () => Promise<Trial>, mayWait = true): Promise<Trial> {
  try {
    return await attempt();
  } catch (error) {
    if (!(error instanceof ServiceError || error instanceof InputError) || failedWith(error, 'unauthorized'))
      throw error;
    const wait = error instanceof ServiceError ? error.retryAfterSeconds : null;
    if (!mayWait || wait === null || wait > LONGEST_WAIT_SECONDS)
      return { found: { error: error.message }, legacy: null };
    await sleep(wait * 1000);
    return patiently(attempt, false);
  }
}

function rowFor({ number, title, mergedAt, headSha }: Merged, found: Partial<AuditedPull>): AuditedPull {
  const blank = {
    skipped: false,
    tickets: [],
    unmapped: [],
    states_criteria: false,
    outcome: null,
    score: null,
    stopped: null,
    unmet: [],
    results: [],
    error: null,
  };
  return { number, title, merged_at: mergedAt, head_sha: headSha, ...blank, ...found };
}

/** Tries enforce mode on each pull request in the order of merging, so that evidence carries over as it would have. */
export async function runAudit(
  trackers: readonly Tracker[],
  history: History,
  audience: Audience | null,
  onProgress: (done: number, all: number) => void,
): Promise<Audit> {
  const pulls: AuditedPull[] = [];
  const legacies = new Map<string, EarlierPull[]>();
  for (const pull of history.pulls.toReversed()) {
    onProgress(pulls.length, history.pulls.length);
    const earlier = legacies.get(pull.target) ?? [];
    const { found, legacy } = await patiently(() => tryPull(trackers, history, pull, earlier, audience));
    if (legacy) legacies.set(pull.target, [...earlier, legacy]);
    pulls.unshift(rowFor(pull, found));
  }
  const count = (test: (pull: AuditedPull) => unknown): number => pulls.filter(test).length;
  const totals = {
    merged: pulls.length,
    skipped: count(({ skipped }) => skipped),
    failed: count(({ error }) => error),
    tried: count(({ skipped, error }) => !skipped && !error),
    with_ticket: count(({ tickets }) => tickets.length),
    with_criteria: count(({ states_criteria }) => states_criteria),
    stopped: count(({ stopped }) => stopped),
  };
  const { min_score = null, require_tests } = history.rules;
  return { repository: history.repository, min_score, notices: require_tests ? [TESTS_UNKNOWN] : [], totals, pulls };
}
