import { asSeen, mergeSeen } from '../../analysis/policy/criteria-changes.ts';
import { withPass } from '../../analysis/policy/final-check.ts';
import { awaitingApproval } from '../../analysis/policy/gate.ts';
import { withCitedLines } from '../../analysis/policy/overrides.ts';
import { redact } from '../../analysis/policy/privacy.ts';
import type { CheckResult } from '../../domain/check.ts';
import { failedWith } from '../../domain/errors.ts';
import { PutOff } from '../../domain/queue.ts';
import type { VerificationRecord } from '../../domain/record.ts';
import { type Task, wasCausedBy } from '../../domain/work.ts';
import { annotationsOf } from '../../report/annotations.ts';
import type { PullMemory } from '../../state/state.ts';
import type { Services } from '../services.ts';
import { announce } from './announce.ts';
import { decide, readSkipping } from './decide.ts';
import { hearCommands } from './hear-commands.ts';
import { isOutage } from './linked-tickets.ts';
import { type CheckNews, publishCheck, summaryOf } from './publish-check.ts';
import { publishComment } from './publish-comment.ts';
import type { PullView } from './read-pull.ts';
import { scopeOf } from './scope.ts';
import { leaveHead, listenFor, shareHead } from './shared-head.ts';
import { evaluate, type Survey, survey } from './survey.ts';
import { withdrawIfTightened, withheldOf } from './withdraw.ts';

const KEPT_CHECKS = 100;

export interface PullRun {
  /** Null for a skipped pull request. */
  record: VerificationRecord | null;
  outcome: CheckResult;
  /** The check's Markdown. */
  summary: string;
  /** The writes that a token was not allowed. */
  refused: string[];
}

function remembering(view: PullView, news: Partial<PullMemory>): PullView {
  return { ...view, memory: { ...view.memory, ...news } };
}

/** Hears commands and withdraws what must go. Both are saved before anything slow or likely to fail. */
async function prepare(
  services: Services,
  task: Task,
  read: PullView,
  found: Survey,
): Promise<{ view: PullView; withdrawn: boolean }> {
  const { state } = services;
  const { tickets } = found.linked;
  const heard = await hearCommands(services, read, task, { tickets, checks: found.checks, answer: true });
  const linked = [...new Set([...heard.linked, ...tickets.filter(({ ticket }) => ticket).map(({ key }) => key)])];
  const quiet = read.memory.quiet && heard.asked === read.memory.ledger.asked;
  const view = remembering(read, {
    ledger: {
      ...heard,
      linked,
      seen: mergeSeen(heard.seen ?? [], ...tickets.map(({ key, criteria }) => asSeen(key, criteria))),
    },
    quiet,
  });
  await Promise.all([
    state.pulls.set(view.memory, view.key),
    view.installation && state.installations.put({ key: view.pull.repository.name }, view.installation),
    listenFor(services, view, { ...found.needs, reviews: found.needs.reviews || view.enforce }),
  ]);
  const after = await withdrawIfTightened(
    services,
    view,
    tickets,
    found.checks.map(({ id }) => id),
  );
  if (after) await state.pulls.set(after.memory, after.key);
  return { view: after ?? view, withdrawn: after !== null };
}

/** False, with the pull request queued again, once its head has moved or another worker has its job. */
async function isCurrent(
  { enqueue }: Services,
  { api, pull, key, installation }: PullView,
  task: Task,
): Promise<boolean> {
  const now = await api.pull(pull.number);
  const same = now.headSha === pull.headSha && now.repository.private === pull.repository.private;
  if (same && (await task.holdsLease())) return true;
  await enqueue('pull', key, { cause: 'follow-up', installation });
  return false;
}

/** Verifies an open pull request, and writes its check and whatever else is news. */
export async function verifyOpenPull(services: Services, task: Task, read: PullView): Promise<PullRun> {
  const [found, skipping] = await Promise.all([survey(services, read), readSkipping(read)]);
  const { linked, needs } = found;
  let { view, withdrawn } = await prepare(services, task, read, found);
  const { pull, api } = view;
  const forced = wasCausedBy(task, 'rerun');

  const evaluation = skipping.outcome ? undefined : await evaluate(services, view, found, forced);
  const awaits =
    view.enforce && evaluation && awaitingApproval(evaluation.record.verification_result.tickets, view.rules).length;
  const approvedBy = awaits ? (await api.reviews(pull)).approvedBy : [];
  const own = evaluation
    ? decide(view, linked, evaluation.record, skipping, approvedBy)
    : (skipping.outcome as CheckResult);
  const withheld = withheldOf(linked.tickets);
  const report = evaluation && {
    record: redact(evaluation.record, withheld),
    repositoryUrl: pull.repository.url,
    withheld,
    since: null,
  };
  const quotable = linked.tickets.filter(({ key, ticket }) => report && ticket && !withheld.has(key));
  const open = quotable.filter((ticket) => ticket.public).map(({ key }) => key);

  if (!(await isCurrent(services, view, task))) throw new PutOff(0);
  const news: CheckNews = {
    sha: pull.headSha,
    latest: withdrawn ? undefined : found.checks.at(-1),
    outcome: await shareHead(services, view, withPass(own, view.memory.ledger, pull.headSha), {
      ...needs,
      reviews: needs.reviews || view.enforce,
    }),
    report: report ?? null,
    annotations: report ? annotationsOf(report.record, open) : [],
    asked: view.memory.ledger.asked,
  };
  const refused: string[] = [];
  // A token may lack a permission and still do the rest. An app that lacks one has failed.
  const unlessRefused = (error: unknown): null => {
    if (services.github.app || !failedWith(error, 'forbidden')) throw error;
    refused.push(error.message);
    return null;
  };
  const check = await publishCheck(services, api, task, news).catch(unlessRefused);
  const outage = linked.tickets.some(isOutage);
  view = remembering(view, {
    ledger:
      report && !outage
        ? {
            ...view.memory.ledger,
            rulings: withCitedLines(view.memory.ledger.rulings, report.record.cited_lines ?? {}),
            shown: { ...scopeOf(linked.tickets), commit: pull.headSha, cited: report.record.cited_lines },
          }
        : view.memory.ledger,
    checks: [...new Set([...view.memory.checks, ...(check ? [check] : [])])].slice(-KEPT_CHECKS),
    quoted: {
      tickets: [...new Set([...view.memory.quoted.tickets, ...quotable.map(({ key }) => key)])],
      inPrivate: pull.repository.private,
    },
  });
  const commented = report && (await publishComment(services, view, { report, linked, forced }).catch(unlessRefused));

  const left = [...view.memory.ledger.linked, ...Object.keys(view.memory.announced)];
  const announced = outage ? view.memory.announced : await announce(services, view, left, evaluation);
  const { checkedSha } = view.memory;
  if (checkedSha && checkedSha !== pull.headSha) await leaveHead(services, view, checkedSha);
  // Without a checked head, the sweep tries again.
  await services.state.pulls.set({ ...view.memory, announced, checkedSha: outage ? null : pull.headSha }, view.key);
  if (commented || !(await task.holdsLease())) await isCurrent(services, view, task);
  return { record: evaluation?.record ?? null, outcome: news.outcome, summary: summaryOf(news), refused };
}
