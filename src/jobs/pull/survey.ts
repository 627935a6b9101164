import { signalsNeeded } from '../../analysis/signals.ts';
import { CHECK_NAME } from '../../domain/check.ts';
import { ServiceError } from '../../domain/errors.ts';
import type { Comparison, OwnCheck, PullRequest, RepositoryApi } from '../../domain/forge.ts';
import type { VerificationRecord } from '../../domain/record.ts';
import type { PullToLink } from '../../domain/tracker.ts';
import type { HeadEntry } from '../../state/state.ts';
import type { Services } from '../services.ts';
import { assess, readSignals } from './assess.ts';
import { type Linked, readLinkedTickets } from './linked-tickets.ts';
import { type TicketInContext, withOtherPulls } from './other-pulls.ts';
import type { PullView } from './read-pull.ts';

/** What surrounds a pull request. Failures are kept as values, so that commands are heard whatever is down. */
export interface Survey {
  comparison: PromiseSettledResult<Comparison>;
  checks: OwnCheck[];
  linked: Linked;
  needs: HeadEntry['needs'];
}

/** Once merged, the base branch holds the head, so only the recorded base shows what the change was. */
export function compare(api: RepositoryApi, pull: PullRequest): Promise<Comparison> {
  return api.compare(pull.state === 'open' ? pull.baseRef : pull.baseSha, pull.headSha);
}

export function pullToLink(pull: PullRequest, messages: string[], installation?: number): PullToLink {
  const { title, body, headRef: branch, number, repository } = pull;
  return {
    repository: repository.name,
    private: repository.private,
    number,
    title,
    body,
    branch,
    messages,
    installation,
  };
}

export async function survey(services: Services, { api, pull, rules, installation }: PullView): Promise<Survey> {
  const [[comparison], checks] = await Promise.all([
    Promise.allSettled([compare(api, pull)]),
    api.ownChecks(pull.headSha, CHECK_NAME),
  ]);
  const messages = comparison.status === 'fulfilled' ? comparison.value.messages : [];
  const linked = await readLinkedTickets(services, pullToLink(pull, messages, installation), rules);
  return { comparison, checks, linked, needs: signalsNeeded(linked.tickets.flatMap((ticket) => ticket.criteria)) };
}

export interface Evaluation {
  tickets: TicketInContext[];
  record: VerificationRecord;
}

/** Throws any failure of the survey that a retry may mend. Others become part of the result. */
export async function evaluate(
  services: Services,
  view: PullView,
  { comparison, linked, needs }: Survey,
  force: boolean,
): Promise<Evaluation> {
  if (comparison.status === 'rejected') throw comparison.reason;
  for (const { failure } of linked.tickets) if (failure instanceof ServiceError && failure.transient) throw failure;
  const [tickets, signals] = await Promise.all([
    withOtherPulls(services, view, linked.tickets),
    readSignals(view.api, view.pull, needs),
  ]);
  const range = { baseSha: comparison.value.mergeBase, headSha: view.pull.headSha };
  return { tickets, record: await assess(services, view, { tickets, range, signals, force }) };
}
