import type { ParsedCriterion } from '../criterion/parse.ts';
import { type ChangeIndex, PLACE } from './change-index.ts';
import { match } from './match.ts';
import type { Passage } from './passages.ts';

const SKIPPED =
  /\b(?:it|test|describe)\.(?:skip|todo)\(|\bx(?:it|test|describe)\b|@(?:Disabled|Ignore)\b|mark\.skip\b|#\[ignore|\bt\.Skip\(/;
const SCAFFOLD = /(?:^|[/._-])(?:conftest|fixtures?|helpers?|mocks?|setup|support|utils?)(?:\/|\.\w+$)/i;
const OWN_TEST = /(?:^|\/)test_[^/]*$|[._-](?:test|spec)\.\w+$/;
/** A test that calls the symbol needs fewer of the criterion's words than one that does not. */
const ENOUGH = { calling: 0.2, other: 0.45 };

/** Lines were added to a test that runs, and not only to its scaffolding. */
export function isLiveTest({ medium, file: { path }, added }: Passage): boolean {
  if (medium !== 'test' || (SCAFFOLD.test(path) && !OWN_TEST.test(path))) return false;
  return added.length > 0 && !added.slice(0, 2).some(({ text }) => SKIPPED.test(text));
}

/** The changed test that most likely exercises this passage for this criterion. */
export function testOf({ symbol }: Passage, { query, own }: ParsedCriterion, index: ChangeIndex): Passage | null {
  const name = symbol?.name?.split('.').at(-1) ?? '';
  const calls = ({ added, context }: Passage): boolean =>
    name.length > 3 && [...added.map(({ text }) => text), ...context].some((line) => line.includes(name));
  const isAboutIt = (passage: Passage): boolean =>
    [...own].some((term) => (index.places(term).get(passage) ?? 0) & PLACE.symbol);
  const { candidates, total } = match(query, index, isLiveTest);
  const close = candidates
    .slice(0, 5)
    .filter(({ passage }) => calls(passage) || isAboutIt(passage))
    .filter(({ passage, words }) => words / total >= ENOUGH[calls(passage) ? 'calling' : 'other']);
  return (close.find(({ passage }) => calls(passage)) ?? close[0])?.passage ?? null;
}
