import { failedWith } from '../../domain/errors.ts';
import type { Forge, RepositoryApi } from '../../domain/forge.ts';
import type { Log } from '../../domain/log.ts';
import type { Enqueue } from '../../domain/work.ts';
import type { State } from '../../state/state.ts';
import type { PullBasics } from '../facts.ts';
import type { Plan } from '../plan.ts';
import { blankChecks, ensureCheck } from './check.ts';
import { enterHead, leaveHead } from './head-index.ts';
import { publishExplanation, publishReply, publishReport } from './pull-comments.ts';

/** How many of a pull request's check runs are remembered, to be blanked if visibility tightens. */
const KEPT_CHECKS = 100;

export interface Publisher {
  github: Forge;
  state: Pick<State, 'pulls' | 'modes' | 'heads' | 'progress' | 'installations' | 'stats'>;
  enqueue: Enqueue;
  log: Log;
  markerSecret: string;
  /** Is told when a plan fails with its check already written. */
  onFailureAfterCheck?(): void;
}

async function publishChecks({ state, log }: Publisher, api: RepositoryApi, plan: Plan): Promise<number[]> {
  if (!plan.check) return [];
  const { id, written } = await ensureCheck(api, plan.check);
  log.info({ sha: plan.check.sha, conclusion: plan.check.content.conclusion, written }, 'check');
  await (written ? state.stats.wrote('check') : state.stats.suppressed('check', 'unchanged'));
  for (const queued of plan.mergeGroupChecks ?? []) await ensureCheck(api, queued);
  return [id];
}

async function publishComment(
  { state, log, markerSecret }: Publisher,
  api: RepositoryApi,
  { key, pull }: PullBasics,
  { comment }: Plan,
): Promise<void> {
  if (!comment) return;
  const { write, reason } = comment.decision;
  await publishReport(api, pull, comment, markerSecret);
  log.info({ pr: key, write, reason }, 'comment');
  await (write ? state.stats.wrote('pr_comment') : state.stats.suppressed('pr_comment', reason));
}

/** This comes before the comment, so that a comment that keeps failing hides no pull request from its tickets. */
async function publishProgress({ state, enqueue }: Publisher, plan: Plan): Promise<void> {
  for (const [ticket, progress] of plan.progress ?? []) await state.progress.put(progress, ticket);
  for (const { kind, subject, note, delaySeconds } of plan.jobs ?? []) await enqueue(kind, subject, note, delaySeconds);
}

async function publishRecords(publisher: Publisher, target: PullBasics, plan: Plan): Promise<void> {
  const { state } = publisher;
  const { key, pull, installation } = target;
  if (plan.leftHead) await leaveHead(publisher, target, plan.leftHead);
  if (!plan.memory) return;
  await Promise.all([
    state.pulls.set(plan.memory, key),
    installation && state.installations.put({ key: pull.repository.name }, installation),
  ]);
}

/** Carries out a plan. Every write can be repeated safely. Returns the writes that a token was not allowed. */
export async function publish(publisher: Publisher, target: PullBasics, plan: Plan): Promise<string[]> {
  const { github, state, log } = publisher;
  const { key, pull, installation } = target;
  const api = github.repository(pull.repository.name, installation);
  const refused: string[] = [];
  // A token may lack a permission and still do the rest. An app that lacks one has failed.
  const unlessRefused = (error: unknown): [] => {
    if (github.app || !failedWith(error, 'forbidden')) throw error;
    refused.push(error.message);
    return [];
  };

  if (plan.mode) await state.modes.set({ mode: plan.mode }, pull.repository.name);
  for (const reply of plan.replies ?? []) await publishReply(api, pull, reply);
  if (plan.withdrawal) {
    await blankChecks(api, plan.withdrawal);
    for (const id of plan.withdrawal.comments) await api.deleteComment(id);
    log.info({ pr: key }, 'withdrew a report whose ticket is no longer for every reader');
  }
  if (plan.head) await enterHead(publisher, target, plan.head);
  const written = await publishChecks(publisher, api, plan).catch(unlessRefused);
  const memory = plan.memory && {
    ...plan.memory,
    checks: [...new Set([...plan.memory.checks, ...written])].slice(-KEPT_CHECKS),
  };
  try {
    await publishProgress(publisher, plan);
    await publishComment(publisher, api, target, plan).catch(unlessRefused);
    for (const reply of plan.explanations ?? []) await publishExplanation(api, pull, reply);
    await publishRecords(publisher, target, { ...plan, memory });
  } catch (error) {
    if (written.length === 0 || !memory) throw error;
    // The check stands and quotes its tickets, so a later withdrawal must know of it.
    const stored = await state.pulls.get(key);
    if (stored) await state.pulls.set({ ...stored, checks: memory.checks, quoted: memory.quoted }, key);
    publisher.onFailureAfterCheck?.();
    throw error;
  }
  return refused;
}
