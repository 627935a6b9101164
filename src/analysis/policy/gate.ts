import type { CheckResult, Conclusion, Hold } from '../../domain/check.ts';
import type { TicketResult } from '../../domain/record.ts';
import type { RepositorySettings } from '../../domain/settings/repository.ts';
import { isBinding } from '../../domain/ticket.ts';
import type { Verdict } from '../../domain/verdict.ts';
import { counted, isMet, rowsOf, scoreOf } from '../score.ts';

export interface GateFacts {
  tickets: readonly TicketResult[];
  settings: RepositorySettings;
  /** What the author did alone that changes what is asked, each as a sentence. */
  objections: readonly string[];
  /** The other maintainer who accepted the present tickets and criteria. */
  acceptedBy: string | null;
}

/** `reason` says in a few words why the gate stays shut. */
export interface GateDecision {
  conclusion: Extract<Conclusion, 'success' | 'neutral' | 'failure' | 'action_required'>;
  hold: Hold | null;
  reason: string | null;
  notices: string[];
}

const ACCEPT = 'A maintainer other than the author can agree with `/accept`.';

const numbers = (rows: readonly Verdict[]): string => rows.map((row) => row.number).join(', ');

function shut(hold: Hold, reason: string, ...notices: string[]): GateDecision {
  const failed = hold === 'contradicted' || hold === 'low-score';
  return { conclusion: failed ? 'failure' : 'action_required', hold, reason, notices };
}

/** With `excuse`, what a "Part of" leaves for later does not count. */
function judge(tickets: readonly TicketResult[], minScore: number, excuse: boolean): GateDecision {
  const isLeft = ({ status }: Verdict): boolean => status === 'missing' || status === 'partial';
  const rows = tickets
    .flatMap(({ criteria, partial }) =>
      criteria.filter((row) => !(excuse && partial && row.origin === 'stated' && isLeft(row))),
    )
    .filter((row) => isBinding(row.origin));
  const contradicted = rows.filter((row) => row.status === 'contradicted');
  if (contradicted.length) return shut('contradicted', `the change contradicts criterion ${numbers(contradicted)}`);
  const unchecked = rows.filter((row) => row.status === 'unchecked');
  const scoreIf = (status: Verdict['status']): number | null =>
    scoreOf(rows.map((row) => (row.status === 'unchecked' ? { ...row, status } : row)));
  const score = scoreIf('missing');
  if (score === null) {
    const stated = rowsOf({ tickets }).some((row) => isBinding(row.origin));
    return stated
      ? shut('unscored', 'no criterion could be scored')
      : shut('no-criteria', 'the ticket states no criteria');
  }
  if (score < minScore) {
    return (scoreIf('evidenced') ?? 0) >= minScore
      ? shut('unchecked', `criterion ${numbers(unchecked)} is not checked yet`)
      : shut('low-score', `the score of ${score} is under ${minScore}`);
  }
  const met = counted(rows).filter((row) => isMet(row.status));
  // The repository's own criteria, such as "has tests", are no share of the ticket.
  const delivers = met.some((row) => row.basis !== 'earlier-pr' && row.origin === 'stated');
  if (!delivers && met.some((row) => row.basis === 'earlier-pr')) {
    return shut('earlier-only', 'all the evidence is from earlier pull requests');
  }
  return { conclusion: 'success', hold: null, reason: null, notices: [] };
}

/** What enforce mode says. With `trustAuthor`, as in advise mode, nothing needs a second maintainer. */
export function decideGate(
  { tickets, settings, objections, acceptedBy }: GateFacts,
  trustAuthor = false,
): GateDecision {
  const agreed = trustAuthor || acceptedBy !== null;
  const unread = tickets.find((ticket) => ticket.error !== null);
  if (unread) return shut('unreadable', `${unread.key} could not be read`);
  if (tickets.length === 0 && (settings.require_ticket ?? settings.mode === 'enforce')) {
    return shut('no-ticket', 'no ticket is linked');
  }
  if (objections.length && !agreed) return shut('unagreed', 'another maintainer must agree', ...objections, ACCEPT);
  const accepted = acceptedBy ? [`${acceptedBy} accepted these tickets and criteria.`] : [];
  if (tickets.length === 0) return { conclusion: 'neutral', hold: null, reason: null, notices: accepted };
  const whole = judge(tickets, settings.min_score, false);
  const inPart = judge(tickets, settings.min_score, true);
  if (whole.reason === null || inPart.reason !== null) return { ...whole, notices: accepted };
  if (agreed) return { ...inPart, notices: accepted };
  return shut('unagreed', 'another maintainer must agree', 'It delivers only part of its ticket.', ACCEPT);
}

/** The check's outcome in the repository's mode. Advice never blocks a merge. */
export function outcomeOf(facts: GateFacts, headline: string): CheckResult {
  if (facts.settings.mode === 'advise') {
    const { conclusion, reason } = decideGate(facts, true);
    const required =
      facts.tickets.length === 0 && reason ? ['This repository asks for a ticket on every pull request.'] : [];
    return { conclusion: conclusion === 'success' ? conclusion : 'neutral', title: headline, notices: required };
  }
  const { conclusion, reason, notices } = decideGate(facts);
  return { conclusion, title: headline, notices: reason ? [`The merge is held: ${reason}.`, ...notices] : notices };
}
