import type { TicketResult } from '../domain/record.ts';
import type { Verdict } from '../domain/verdict.ts';
import { plural } from './text.ts';

const MOST_LISTED = 20;
const LONGEST_REF = 12;

/** A row's id in its spec. A long one is a scenario's name, which the text starts with anyway. */
export function shortRef({ ref, text }: Verdict): string {
  return ref && ref.length <= LONGEST_REF && !text.startsWith(ref) ? ref : '';
}

/** What stands in place of the tally where a change only writes a spec. */
export function gradedSpec({ grade }: TicketResult): string | undefined {
  return grade && `only specs changed · quality ${grade.quality_score} of 100`;
}

/** The lists that a spec's result has besides its rows, as plain text. */
export function specLists({ grade, remaining = [] }: TicketResult): { title: string; items: string[] }[] {
  const repairs = (grade?.issues ?? []).map(({ criterion, message }, index) => {
    const text = grade?.criteria.find(({ number }) => number === criterion)?.text;
    const repair = grade?.recommendations[index] ?? '';
    const quoted = text && repair.startsWith('Criterion ') ? `"${text.slice(0, 80)}": ` : '';
    return `${quoted}${message} ${repair.replace(/^Criterion \d+: /, '')}`;
  });
  const left = remaining.map(({ ref, text }) => [ref, text].filter(Boolean).join(' '));
  return [
    { title: `${plural(repairs.length, 'way')} to make the spec easier to check`, items: repairs },
    { title: `${plural(left.length, 'criterion remains', 'criteria remain')} for a later change`, items: left },
  ]
    .filter(({ items }) => items.length > 0)
    .map(({ title, items }) => {
      const more = items.length > MOST_LISTED ? [`and ${items.length - MOST_LISTED} more`] : [];
      return { title, items: [...items.slice(0, MOST_LISTED), ...more] };
    });
}
