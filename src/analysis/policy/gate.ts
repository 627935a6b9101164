import type { CheckResult, Conclusion, Hold } from '../../domain/check.ts';
import type { TicketResult } from '../../domain/record.ts';
import type { RepositorySettings } from '../../domain/settings/repository.ts';
import type { Verdict } from '../../domain/verdict.ts';
import { type HeldFor, holdOf, naming, strictRows } from './holds.ts';

export interface GateFacts {
  tickets: readonly TicketResult[];
  settings: RepositorySettings;
  /** What has changed about what is asked, each as a sentence. Another maintainer must agree to it. */
  objections: readonly string[];
  /** The other maintainer who accepted the present tickets and criteria. */
  acceptedBy: string | null;
  /** The maintainers other than the author who approved the head commit. */
  approvedBy: readonly string[];
}

export interface GateDecision {
  conclusion: Extract<Conclusion, 'success' | 'neutral' | 'failure' | 'action_required'>;
  held: HeldFor | null;
  notices: string[];
}

const ACCEPT = 'A maintainer other than the author can agree with `/accept`.';
const APPROVE = 'A maintainer other than the author takes that on by approving this commit, or with `/confirm N`.';
const UNAGREED: HeldFor = { hold: 'unagreed', reason: 'another maintainer must agree' };
const FAILING: readonly Hold[] = ['contradicted', 'gaps', 'low-score'];

function shut(held: HeldFor, ...notices: string[]): GateDecision {
  const conclusion = FAILING.includes(held.hold) ? 'failure' : 'action_required';
  return { conclusion, held, notices: held.hold === 'review' ? [APPROVE, ...notices] : notices };
}

/** The rows that an approval of the head would settle. */
export function awaitingApproval(tickets: readonly TicketResult[], { min_score }: RepositorySettings): Verdict[] {
  return strictRows(tickets, min_score).filter(({ status }) => status === 'manual');
}

/** A "Part of" ticket without what it leaves for later. One that has nothing else is no part of a delivery. */
function withoutRemaining(ticket: TicketResult): TicketResult {
  // Code that is here but lacks a required test is not left for later.
  const remains = ({ origin, status, basis }: Verdict): boolean =>
    origin === 'stated' && (status === 'missing' || (status === 'partial' && basis !== 'test'));
  const criteria = ticket.criteria.filter((row) => !remains(row));
  const delivers = criteria.some(({ origin, status }) => origin === 'stated' && status !== 'manual');
  return ticket.partial && delivers ? { ...ticket, criteria } : ticket;
}

/** What enforce mode says. With `trustAuthor`, as in advise mode, nothing needs a second maintainer's `/accept`. */
export function decideGate(facts: GateFacts, trustAuthor = false): GateDecision {
  const { tickets, settings, objections, acceptedBy, approvedBy } = facts;
  const agreed = trustAuthor || acceptedBy !== null;
  const unread = tickets.find((ticket) => ticket.error !== null);
  if (unread) return shut({ hold: 'unreadable', reason: `${unread.key} could not be read` });
  if (tickets.length === 0 && (settings.require_ticket ?? settings.mode === 'enforce')) {
    return shut({ hold: 'no-ticket', reason: 'no ticket is linked' });
  }
  if (objections.length && !agreed) return shut(UNAGREED, ...objections, ACCEPT);
  const accepted = acceptedBy ? [`${acceptedBy} accepted these tickets and criteria.`] : [];
  // With no ticket, or in a change that only writes specs, there is no delivery to hold.
  if (tickets.every(({ grade }) => grade)) return { conclusion: 'neutral', held: null, notices: accepted };

  const bar = { minScore: settings.min_score, approved: approvedBy.length > 0 };
  const [whole, inPart] = [holdOf(tickets, bar), holdOf(tickets.map(withoutRemaining), bar)];
  const partMatters = whole !== null && (inPart === null || (inPart.hold === 'review' && whole.hold !== 'review'));
  if (partMatters && !agreed) return shut(UNAGREED, 'It delivers only part of its ticket.', ACCEPT);
  const held = partMatters ? inPart : whole;
  if (held) return shut(held, ...accepted);
  const manual = awaitingApproval(tickets, settings);
  const takenOn = manual.length
    ? [`${approvedBy.join(', ')} approved this commit, and took on ${naming(manual)}.`]
    : [];
  return { conclusion: 'success', held: null, notices: [...accepted, ...takenOn] };
}

/** What the check says in the repository's mode. Advice never blocks a merge. */
export function checkResultOf(facts: GateFacts, title: string): CheckResult {
  if (facts.settings.mode === 'advise') {
    const { conclusion, held } = decideGate(facts, true);
    const notices = held?.hold === 'no-ticket' ? ['This repository asks for a ticket on every pull request.'] : [];
    return { conclusion: conclusion === 'success' ? conclusion : 'neutral', title, notices };
  }
  const { conclusion, held, notices } = decideGate(facts);
  return { conclusion, title, notices: held ? [`The merge is held: ${held.reason}.`, ...notices] : notices };
}
