import type { Evidence } from '../../domain/verdict.ts';
import type { Codebase } from '../code/codebase.ts';
import { factsBetween, ofKind } from '../code/file-facts.ts';
import { endLineOf, lastName } from '../code/syntax.ts';
import type { ParsedCriterion } from '../criterion/parse.ts';
import { isTelling, type QueryTerm } from '../criterion/query.ts';
import { wordsIn } from '../locate/node-text.ts';
import { isCommon, singleTermsOf } from '../text/terms.ts';
import type { Scored } from './pair-up.ts';
import { IN_TEST, type TestWords } from './test-words.ts';

/** A criterion, and the code that its verdict cites. */
export interface TestSubject {
  parsed: ParsedCriterion;
  cited: Evidence | undefined;
  /** The change seems to be its ticket's. */
  related: boolean;
}

/** Its score is for what the test shares with this criterion and its code, and few other tests and criteria do. */
export interface Closeness extends Scored {
  /** The share of the criterion's telling words that the test has, and that its title has. */
  words: number;
  titled: number;
}

const BY_TYPE: Record<QueryTerm['type'], number> = { word: 1, literal: 1.2, name: 1.5, number: 1.3, pair: 0.5 };
/** Tests often speak the code's language rather than the ticket's: "gold tier" for "premium members". */
const CODE_WORD = 0.5;
const WEAK_WORD = 0.3;
const CALL = 1;
const MOST_USERS = 3;

interface Clue {
  terms: string[];
  weight: number;
}

/** A test of a bound uses the numbers on either side of it, and money is often kept in cents. */
function spellingsOf({ term, also, type }: QueryTerm): string[] {
  const number = Number(term);
  const near = type === 'number' && number >= 5 ? [number - 1, number + 1, number * 100] : [];
  return [term, ...also, ...near.map(String)];
}

/** The words of the cited lines, and of the lines that call them: a test often knows a function by its route. */
function codeTermsOf({ cited }: TestSubject, code: Codebase): string[] {
  const file = cited?.role === 'code' && cited.side === 'head' ? code.file(cited.path) : undefined;
  if (!file || !cited?.start_line || !cited.end_line) return [];
  const users = code.usesOf(lastName(cited.symbol ?? '')).filter((use) => code.roleOf(use.file) === 'code');
  const facts = [
    ...factsBetween(file, cited.start_line, cited.end_line),
    ...users.slice(0, MOST_USERS).flatMap((use) => factsBetween(use.file, use.node.line, use.node.line)),
  ];
  const names = users.slice(0, MOST_USERS).map(({ owner }) => owner?.node.name);
  const words = ofKind(facts, 'literal', 'name', 'call').map(({ node }) =>
    node.kind === 'call' ? node.callee : wordsIn(node),
  );
  const terms = singleTermsOf([cited.symbol, ...names, ...words].join('\n'));
  return [...terms].filter((term) => !isCommon(term) && !/^\d$/.test(term));
}

function cluesOf(subject: TestSubject, code: Codebase): Clue[] {
  const { query } = subject.parsed;
  const asked = new Set(query.map(({ term }) => term));
  return [
    ...query.map((each) => ({
      terms: spellingsOf(each),
      weight: BY_TYPE[each.type] * (each.aside || isCommon(each.term) ? WEAK_WORD : 1),
    })),
    ...codeTermsOf(subject, code).flatMap((term) => (asked.has(term) ? [] : { terms: [term], weight: CODE_WORD })),
  ];
}

const placeOf = ({ terms }: TestWords, spellings: readonly string[]): number =>
  Math.max(...spellings.map((term) => terms.get(term) ?? 0));

function shareOf({ query }: ParsedCriterion, test: TestWords, least: number): number {
  const telling = query.filter(isTelling);
  return telling.filter((each) => placeOf(test, spellingsOf(each)) >= least).length / (telling.length + 0.5);
}

function callsCited({ calls }: TestWords, { cited }: TestSubject): boolean {
  const line = cited?.start_line ?? 0;
  return calls.some(({ file, node }) => file.path === cited?.path && node.line <= line && line <= endLineOf(node));
}

/** How close each test is to each criterion of one ticket. The outer list follows the criteria. */
export function closenessOf(
  subjects: readonly TestSubject[],
  tests: readonly TestWords[],
  code: Codebase,
): Closeness[][] {
  const clues = subjects.map((subject) => cluesOf(subject, code));
  const claims = new Map<string, number>();
  for (const [at, own] of clues.entries()) {
    if (subjects[at]?.parsed.kind === 'tests') continue;
    for (const {
      terms: [term = ''],
      weight,
    } of own)
      claims.set(term, (claims.get(term) ?? 0) + weight);
  }
  return subjects.map((subject, at) => {
    const scores = tests.map(() => 0);
    for (const { terms, weight } of clues[at] ?? []) {
      const places = tests.map((test) => placeOf(test, terms));
      const holders = places.reduce((sum, place) => sum + Math.min(place, 1), 0);
      const rarity = Math.min(1, weight / (claims.get(terms[0] ?? '') ?? weight)) / Math.sqrt(Math.max(1, holders));
      for (const [test, place] of places.entries()) scores[test] = (scores[test] ?? 0) + weight * rarity * place;
    }
    const callers = tests.filter((test) => callsCited(test, subject));
    return tests.map((test, index) => ({
      score: (scores[index] ?? 0) + (callers.includes(test) ? CALL / Math.sqrt(callers.length) : 0),
      words: shareOf(subject.parsed, test, IN_TEST.group),
      titled: shareOf(subject.parsed, test, IN_TEST.title),
      byTitle: (clues[at] ?? []).some(
        ({ terms, weight }) => weight >= CODE_WORD && placeOf(test, terms) === IN_TEST.title,
      ),
    }));
  });
}
