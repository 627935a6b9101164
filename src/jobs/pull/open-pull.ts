import { awaitingApproval } from '../../analysis/policy/gate.ts';
import type { CheckContent } from '../../domain/forge.ts';
import { PutOff } from '../../domain/queue.ts';
import type { VerificationRecord } from '../../domain/record.ts';
import { type Task, wasCausedBy } from '../../domain/work.ts';
import { whileAwaitingModel } from '../decide/awaiting-model.ts';
import { skippedResultOf } from '../decide/check-result.ts';
import { canCarryOut } from '../decide/commands.ts';
import { decide, needsOf } from '../decide/decide.ts';
import { decideUrgent } from '../decide/urgent.ts';
import type { PullFacts } from '../facts.ts';
import { gatherHead } from '../gather/head.ts';
import { listenAtHead } from '../publish/head-index.ts';
import { type Publisher, publish } from '../publish/publish.ts';
import { takeCommandAllowance } from '../take-allowance.ts';
import { type PullVerifier, verifyPull } from './verify-pull.ts';

export interface PullRun {
  /** Null for a skipped pull request. */
  record: VerificationRecord | null;
  /** The record without the words of withheld tickets. */
  shown: VerificationRecord | undefined;
  check: CheckContent;
  /** The writes that a token was not allowed. */
  refused: string[];
  /** Set while the check waits for a slow model. It resolves once the job that will finish the check is queued. */
  modelDone?: Promise<void> | undefined;
}

/** False, with the pull request queued again, once its head has moved or another worker has its job. */
async function isCurrent(
  { github, enqueue }: Publisher,
  { key, pull, installation }: PullFacts,
  task: Task,
): Promise<boolean> {
  const now = await github.repository(pull.repository.name, installation).pull(pull.number);
  const same = now.headSha === pull.headSha && now.repository.private === pull.repository.private;
  if (same && (await task.holdsLease())) return true;
  await enqueue('pull', key, { cause: 'follow-up', installation });
  return false;
}

/** Two rounds of gather, decide and publish: first what cannot wait for the analysis, then the report. */
export async function runOpenPull(deps: PullVerifier & Publisher, read: PullFacts, task: Task): Promise<PullRun> {
  const due = read.newCommands.filter((comment) => canCarryOut(comment, read));
  const { plan: urgent, facts } = decideUrgent(read, await takeCommandAllowance(deps, due));
  await Promise.all([publish(deps, facts, urgent), listenAtHead(deps, facts, needsOf(facts))]);

  const { pull, rules } = facts;
  const api = deps.github.repository(pull.repository.name, facts.installation);
  const verified = skippedResultOf(facts) ? null : await verifyPull(deps, facts, wasCausedBy(task, 'rerun'), true);
  const modelDone = verified?.modelDone
    ?.then(() => deps.enqueue('pull', facts.key, { cause: 'follow-up', installation: facts.installation }))
    .catch((error: unknown) =>
      deps.log.warn({ pr: facts.key, err: error }, "The model's answer waits for the next run."),
    );
  const waiting = facts.enforce && verified ? awaitingApproval(verified.record.verification_result.tickets, rules) : [];
  const [reviews, head, current] = await Promise.all([
    waiting.length ? api.reviews(pull) : null,
    gatherHead(deps.state.heads, api, facts),
    isCurrent(deps, facts, task),
  ]);
  if (!current) throw new PutOff(0);

  const gathered = { ...facts, verified, approvedBy: reviews?.approvedBy ?? [], head };
  const whole = decide(gathered, deps.settings.notifications);
  const plan = modelDone ? whileAwaitingModel(whole, gathered, deps.settings) : whole;
  const refused = await publish(deps, facts, plan);
  if (plan.comment?.decision.write || !(await task.holdsLease())) await isCurrent(deps, facts, task);
  return {
    record: verified?.record ?? null,
    shown: whole.comment?.report.record,
    check: whole.check.content,
    refused,
    modelDone,
  };
}
