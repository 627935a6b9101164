import type { GitCache } from '../../adapters/git/git-cache.ts';
import { withFailuresHeld } from '../../analysis/tests/failed-before.ts';
import type { Forge } from '../../domain/forge.ts';
import type { RateLimiter } from '../../domain/queue.ts';
import type { Verification, VerificationRecord } from '../../domain/record.ts';
import { keys } from '../../state/keys.ts';
import type { Analyser } from '../analyser.ts';
import { decideResult, resultInputsOf } from '../decide/result.ts';
import type { PullFacts, Verified } from '../facts.ts';
import { gatherOtherPulls } from '../gather/other-pulls.ts';
import { gatherSignals, judgePull, NOTHING_JUDGED, toVerify } from '../gather/pull-change.ts';
import { findPullReports, type ReportsByHand } from '../gather/pull-reports.ts';
import { countVerdicts } from '../publish/verdict-counts.ts';
import { takeAllowance } from '../take-allowance.ts';
import type { ResultSoFar, SlowResults } from './slow-model.ts';

export interface PullVerifier extends Analyser {
  github: Forge;
  gitCache: GitCache;
  /** Null for a person's own command, which is not rate-limited. */
  limits: RateLimiter | null;
  slowResults: SlowResults;
  reportsByHand?: ReportsByHand;
}

/**
 * The pull request's result: the stored one while nothing that it depends on has changed, or else a new one. A caller
 * that can come back later gets an early result while a model is slow.
 */
export async function verifyPull(
  verifier: PullVerifier,
  facts: PullFacts,
  force: boolean,
  canComeBack = false,
): Promise<Verified & ResultSoFar> {
  const { github, state, settings } = verifier;
  const { pull, mergeBase, failure } = facts;
  if (failure || mergeBase === null) throw failure;
  const api = github.repository(pull.repository.name, facts.installation);
  const asked = toVerify(facts.linked.tickets);
  const [tickets, signals, source] = await Promise.all([
    gatherOtherPulls(state.progress, api, facts),
    gatherSignals(api, pull, asked),
    findPullReports(verifier, api, facts),
  ]);
  const key = keys.pullResult(facts.key);
  const required = facts.rules.require_tests;
  const reports = [source.identity, required && source.awaited];
  const inputs = [resultInputsOf(facts, tickets), signals, reports, settings.symbols.servers, settings.model];
  const result = (offer?: (early: VerificationRecord) => void) =>
    state.results.reuseOrCompute<Verification>({
      key,
      inputs,
      force,
      async compute(previous) {
        let judged = NOTHING_JUDGED;
        if (asked.length) {
          await takeAllowance(
            verifier,
            asked.map(({ key }) => key),
          );
          const range = { baseSha: mergeBase, headSha: pull.headSha };
          judged = await judgePull(verifier, { api, pull }, range, {
            tickets: asked,
            signals,
            tests: { source, required },
            exclude: facts.rules.exclude,
            onSlowModel: (early) =>
              offer?.(state.results.stamped({ ...decideResult(facts, tickets, early, previous), awaitsModel: true })),
          });
        }
        const findings = withFailuresHeld(judged.findings, source.failedBefore);
        const value = decideResult(facts, tickets, { ...judged, findings }, previous);
        await countVerdicts(state.stats, value, previous);
        return { value, degraded: judged.degraded || tickets.some((ticket) => ticket.failure !== null) };
      },
    });
  const known = { tickets, reportsAwaited: source.awaited !== null };
  if (canComeBack && verifier.model)
    return { ...known, ...(await verifier.slowResults.resultOrEarly([key, inputs], result)) };
  return { ...known, record: await result() };
}
