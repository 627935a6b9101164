import { skippedResultOf } from '../decide/check-result.ts';
import { decideProgress, ticketsKnownTo } from '../decide/progress.ts';
import { decideWithdrawal } from '../decide/urgent.ts';
import type { PullFacts } from '../facts.ts';
import { isMergeRecorded } from '../gather/other-pulls.ts';
import { type Publisher, publish } from '../publish/publish.ts';
import { type PullVerifier, verifyPull } from './verify-pull.ts';

/** Records where a closed pull request left its tickets. It gets no more reports. */
export async function runClosedPull(deps: PullVerifier & Publisher, read: PullFacts): Promise<void> {
  const { plan: withdrawal, facts } = decideWithdrawal(read);
  await publish(deps, facts, { ...withdrawal, memory: facts.memory, leftHead: facts.pull.headSha });
  // A criterion that is edited after the merge gets no credit from it.
  if (!(await isMergeRecorded(deps.state.progress, facts, ticketsKnownTo(facts)))) {
    const counts = facts.pull.state === 'merged' && !skippedResultOf(facts);
    const plan = decideProgress(facts, counts ? await verifyPull(deps, facts, false) : null);
    await publish(deps, facts, { ...plan, memory: { ...plan.memory, checkedSha: null } });
  }
  // A ticket that could not be read may have to be withdrawn, so the job must run again.
  if (facts.failure && facts.mergeBase !== null) throw facts.failure;
}
