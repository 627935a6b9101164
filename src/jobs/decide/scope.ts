import { criteriaChanges } from '../../analysis/policy/criteria-changes.ts';
import { specChanges } from '../../analysis/policy/spec-result.ts';
import { shortHashOf } from '../../domain/hash.ts';
import type { Overrides } from '../../domain/overrides.ts';
import type { CriterionChange } from '../../domain/record.ts';
import { sameName } from '../../domain/reference.ts';
import { keysOf, type LinkedTicket, type PullFacts } from '../facts.ts';

/** What a pull request is held against. Commands refer to it, and `/accept` lapses when it changes. */
export function scopeOf(tickets: readonly LinkedTicket[]): NonNullable<Overrides['shown']> {
  const criteria = tickets.flatMap((linked) => linked.criteria.map(({ id }) => id));
  const unasked = tickets.flatMap(({ ticket }) => ticket?.spec?.unasked.map(({ text }) => text) ?? []);
  return { criteria, scope: shortHashOf([tickets.map(({ key, link }) => [key, link.partial]), criteria, ...unasked]) };
}

/** The criteria that the ticket has lost since the pull request was first checked. */
export function criteriaChangesOf(linked: LinkedTicket, { seen = [] }: Overrides): CriterionChange[] {
  const before = seen.filter(({ ticket }) => keysOf(linked).includes(ticket));
  if (linked.ticket?.spec) return specChanges(linked.ticket.spec, linked.criteria, before);
  return linked.ticket ? criteriaChanges(before, linked.criteria) : [];
}

export function objectionsToRewording(tickets: readonly LinkedTicket[], ledger: Overrides): string[] {
  const reworded = tickets.filter((linked) => criteriaChangesOf(linked, ledger).length > 0);
  return reworded.map(({ key }) => `Criteria of \`${key}\` were removed or reworded.`);
}

/** What has changed about what is asked of the pull request, each as a sentence. */
export function objectionsTo({ pull, linked: { tickets }, memory: { ledger } }: PullFacts): string[] {
  const present = tickets.flatMap(keysOf);
  const dropped = ledger.linked.filter((key) => !present.includes(key));
  // Writing one's own issue before starting on it is no way round anything.
  const edited = tickets.filter(({ criteriaEdits }) =>
    criteriaEdits.some(
      ({ editor, at, ownIssue }) => sameName(editor, pull.author) && (!ownIssue || at >= pull.createdAt),
    ),
  );
  return [
    ...dropped.map((key) => `It linked \`${key}\` before, and no longer does.`),
    ...edited.map(({ key }) => `Its author edited the criteria of \`${key}\`.`),
    ...objectionsToRewording(tickets, ledger),
  ];
}
