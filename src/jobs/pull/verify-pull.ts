import type { GitCache } from '../../adapters/git/git-cache.ts';
import type { Forge } from '../../domain/forge.ts';
import type { RateLimiter } from '../../domain/queue.ts';
import type { Verification } from '../../domain/record.ts';
import { keys } from '../../state/keys.ts';
import type { Analyser } from '../analyser.ts';
import { decideResult, resultInputsOf } from '../decide/result.ts';
import type { PullFacts, Verified } from '../facts.ts';
import { gatherOtherPulls } from '../gather/other-pulls.ts';
import { gatherSignals, judgePull, NOTHING_JUDGED, toVerify } from '../gather/pull-change.ts';
import { countVerdicts } from '../publish/verdict-counts.ts';
import { takeAllowance } from '../take-allowance.ts';

export interface PullVerifier extends Analyser {
  github: Forge;
  gitCache: GitCache;
  /** Null for a person's own command, which is not rate-limited. */
  limits: RateLimiter | null;
}

/** The pull request's result: the stored one while nothing that it depends on has changed, or else a new one. */
export async function verifyPull(verifier: PullVerifier, facts: PullFacts, force: boolean): Promise<Verified> {
  const { github, state, settings } = verifier;
  const { pull, mergeBase, failure } = facts;
  if (failure || mergeBase === null) throw failure;
  const api = github.repository(pull.repository.name, facts.installation);
  const asked = toVerify(facts.linked.tickets);
  const [tickets, signals] = await Promise.all([
    gatherOtherPulls(state.standings, api, facts),
    gatherSignals(api, pull, asked),
  ]);
  const record = await state.results.reuseOrCompute<Verification>({
    key: keys.pullResult(facts.key),
    inputs: [resultInputsOf(facts, tickets), signals, settings.symbols.servers, settings.model],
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
          exclude: facts.rules.exclude,
        });
      }
      const value = decideResult(facts, tickets, judged, previous);
      await countVerdicts(state.stats, value, previous);
      return { value, degraded: judged.degraded || tickets.some((ticket) => ticket.failure !== null) };
    },
  });
  return { tickets, record };
}
