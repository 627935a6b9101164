import { shortHashOf } from '../../domain/hash.ts';
import type { SeenCriterion } from '../../domain/overrides.ts';
import type { CriterionChange } from '../../domain/record.ts';
import type { Criterion } from '../../domain/ticket.ts';

// Both keep the comment's marker small.
const MOST_SEEN = 300;
const LONGEST_TEXT = 200;

/** The share of their words that two criteria have in common, from which one is taken for the other's rewording. */
const REWORDED_FROM = 0.4;

type Worded = Pick<Criterion, 'text' | 'origin'>;

const statedOf = <One extends Worded>(criteria: readonly One[]): One[] =>
  criteria.filter(({ origin }) => origin === 'stated');

export function asSeen(ticket: string, criteria: readonly Worded[]): SeenCriterion[] {
  return statedOf(criteria).map(({ text }) => ({
    ticket,
    hash: shortHashOf(text),
    text: text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}…` : text,
  }));
}

/** Each criterion once, in the order in which they were first seen, with its words if any list has them. */
export function mergeSeen(...lists: (readonly SeenCriterion[])[]): SeenCriterion[] {
  const merged = new Map<string, SeenCriterion>();
  for (const seen of lists.flat()) {
    const key = `${seen.ticket} ${seen.hash}`;
    if (!merged.get(key)?.text) merged.set(key, seen);
  }
  return [...merged.values()].slice(0, MOST_SEEN);
}

function likeness(a: string, b: string): number {
  const wordsIn = (text: string): Set<string> => new Set(text.toLowerCase().match(/[\p{L}\p{N}]+/gu));
  const [left, right] = [wordsIn(a), wordsIn(b)];
  return [...left].filter((word) => right.has(word)).length / Math.max(left.size, right.size, 1);
}

/** The criteria of one ticket that were seen before and stand there no longer. `seen` is oldest first. */
export function criteriaChanges(seen: readonly SeenCriterion[], criteria: readonly Criterion[]): CriterionChange[] {
  const present = statedOf(criteria).map((criterion) => ({ ...criterion, hash: shortHashOf(criterion.text) }));
  const changes: CriterionChange[] = [];
  for (const [index, { hash, text }] of seen.entries()) {
    if (present.some((criterion) => criterion.hash === hash)) continue;
    // Only a criterion that came later can be this one in other words.
    const [closest] = present
      .filter((criterion) => !seen.slice(0, index).some((earlier) => earlier.hash === criterion.hash))
      .map((criterion) => ({ number: criterion.number, likeness: likeness(text, criterion.text) }))
      .filter((candidate) => candidate.likeness >= REWORDED_FROM)
      .sort((a, b) => b.likeness - a.likeness);
    changes.push({ was: text, now: closest?.number ?? null });
  }
  return changes;
}
