import { numberCriteria } from '../../domain/criteria.ts';
import type { Criterion, QualityRule, Ticket, TicketGrade } from '../../domain/ticket.ts';
import { compoundDefect } from './compound.ts';
import { failureCaseFinding, isEnglish } from './failure-case.ts';
import { type Finding, quotation } from './finding.ts';
import { pairFindings } from './pairs.ts';
import { wordingDefects } from './wording.ts';

/** The share of what is left above the floor that a finding takes, in a ticket of up to four criteria. */
const COST: Record<Exclude<QualityRule, 'missing'>, number> = {
  contradiction: 0.4,
  placeholder: 0.3,
  vague: 0.25,
  unmeasurable: 0.25,
  'open-ended': 0.2,
  compound: 0.16,
  duplicate: 0.14,
  'no-failure-case': 0.12,
};

/** Poor criteria still beat none. */
const FLOOR = 25;

const MISSING: Finding = {
  rule: 'missing',
  criterion: null,
  message: 'The ticket states no acceptance criteria.',
  repair: 'Add a heading "Acceptance criteria" with one checkable outcome to a line.',
};

function scoreOf(ticket: Ticket, findings: readonly Finding[], count: number): number {
  if (findings.includes(MISSING)) return ticket.description && ticket.placeholders.length === 0 ? 20 : 10;
  const scale = Math.min(1, Math.sqrt(4 / Math.max(count, 1)));
  const kept = findings.reduce((share, { rule }) => share * (rule === 'missing' ? 1 : 1 - COST[rule] * scale), 1);
  return Math.floor(FLOOR + (100 - FLOOR) * kept);
}

function criterionFindings(criterion: Criterion): Finding[] {
  const defects = [...wordingDefects(criterion), compoundDefect(criterion)];
  return defects.flatMap((defect) => (defect ? [{ ...defect, criterion: criterion.number }] : []));
}

function placeholderFindings(ticket: Ticket): Finding[] {
  return ticket.placeholders.map(({ position, text }) => ({
    rule: 'placeholder',
    criterion: position,
    message: `${quotation(text)} is a placeholder, not a criterion.`,
    repair: `Replace ${quotation(text)}, item ${position} of the list, with an outcome, or delete it.`,
    unfilled: true,
  }));
}

/** Rules only, so the same text always gets the same grade. A parent's criteria are graded on the parent. */
export function gradeTicket(ticket: Ticket): TicketGrade {
  const criteria = numberCriteria(ticket.key, ticket.asks);
  const stated = criteria.filter(({ origin }) => origin === 'stated');
  const own = criteria.filter(({ origin }) => origin === 'stated' || origin === 'expected');
  const inherits = criteria.some(({ origin }) => origin === 'parent');
  const findings = [
    ...(own.length === 0 && !inherits ? [MISSING] : []),
    ...[...placeholderFindings(ticket), ...own.flatMap(criterionFindings), ...pairFindings(stated)].sort(
      (a, b) => (a.criterion ?? 0) - (b.criterion ?? 0),
    ),
    ...failureCaseFinding(ticket, stated),
  ];
  const english = isEnglish(own.map(({ text }) => text));
  return {
    quality_score: scoreOf(ticket, findings, own.length),
    confidence: !english || (inherits && own.length === 0) ? 0.5 : stated.length > 0 ? 0.9 : 0.7,
    criteria: criteria.map(({ id, number, text, origin }) => ({ id, number, text, origin })),
    issues: findings.map(({ rule, criterion, message }) => ({ rule, criterion, message })),
    recommendations: findings.map(({ criterion, repair, unfilled }) =>
      criterion === null || unfilled ? repair : `Criterion ${criterion}: ${repair}`,
    ),
  };
}
