import { shortHashOf } from '../../domain/hash.ts';
import type { SeenCriterion } from '../../domain/overrides.ts';
import type { CriterionChange, TicketResult } from '../../domain/record.ts';
import type { Criterion, SpecScope, Ticket } from '../../domain/ticket.ts';
import { gradeTicket } from '../grade/grade.ts';
import { asSeen, criteriaChanges, mergeSeen } from './criteria-changes.ts';

/** What a result says of a ticket besides its rows: where it is kept and, for a spec, what the change leaves. */
export function sourceFieldsOf(ticket: Ticket): Pick<TicketResult, 'source' | 'path' | 'remaining' | 'grade'> {
  const { source, spec } = ticket;
  if (!spec) return { source };
  return {
    source,
    path: spec.path,
    remaining: spec.remaining.map(({ ref = null, text }) => ({ ref, text })),
    grade: spec.toGrade ? gradeTicket({ ...ticket, asks: spec.toGrade }) : undefined,
  };
}

/** The criteria that a spec had at the base or at an earlier check and has no longer, in this change's scope or not. */
export function specChanges(
  { atBase, unasked }: Pick<SpecScope, 'atBase' | 'unasked'>,
  criteria: readonly Criterion[],
  seen: readonly SeenCriterion[] = [],
): CriterionChange[] {
  const ticket = seen[0]?.ticket ?? '';
  const base = asSeen(
    ticket,
    atBase.map((text) => ({ text, origin: 'stated' })),
  );
  // What has no row has no number either, so a negative one stands for its place in the list.
  const present = [...criteria, ...unasked.map((ask, index) => ({ ...ask, id: '', number: -1 - index }))];
  const kept = new Set(present.map(({ text }) => shortHashOf(text)));
  const lost = mergeSeen(...[base, seen].map((list) => list.filter(({ hash }) => !kept.has(hash))));
  const added = present.filter(({ text, ticked }) => ticked !== 'task' && !atBase.includes(text));
  return criteriaChanges(lost, added).map(({ was, now }) =>
    now === null || now > 0 ? { was, now } : { was, now: null, now_ref: unasked[-1 - now]?.ref ?? '' },
  );
}
