import type { Evidence } from '../../domain/verdict.ts';
import type { Codebase } from '../code/codebase.ts';
import { factsBetween, ofKind } from '../code/file-facts.ts';
import { lastName } from '../code/syntax.ts';
import type { ParsedCriterion } from '../criterion/parse.ts';
import type { QueryTerm } from '../criterion/query.ts';
import { wordsIn } from '../locate/node-text.ts';
import { isCommon, singleTermsOf } from '../text/terms.ts';

/** A criterion, and the code that its verdict cites. */
export interface TestSubject {
  parsed: ParsedCriterion;
  cited: Evidence | undefined;
  /** The change may be its ticket's. */
  related: boolean;
}

const BY_TYPE: Record<QueryTerm['type'], number> = { word: 1, literal: 1.2, name: 1.5, number: 1.3, pair: 0.5 };
/** Tests often speak the code's language rather than the ticket's: "gold tier" for "premium members". */
export const CODE_WORD = 0.5;
const WEAK_WORD = 0.3;
const MOST_USERS = 3;

/** Something to look for in a test. Any of its terms will do. */
export interface Clue {
  terms: string[];
  weight: number;
  ofCode?: boolean;
}

/** A test of a bound uses the numbers on either side of it, and money is often kept in cents. */
export function spellingsOf({ term, also, type }: QueryTerm): string[] {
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

export function cluesOf(subject: TestSubject, code: Codebase): Clue[] {
  const { query } = subject.parsed;
  const asked = new Set(query.map(({ term }) => term));
  return [
    ...query.map((each) => ({
      terms: spellingsOf(each),
      weight: BY_TYPE[each.type] * (each.aside || isCommon(each.term) ? WEAK_WORD : 1),
    })),
    ...codeTermsOf(subject, code).flatMap((term) =>
      asked.has(term) ? [] : { terms: [term], weight: CODE_WORD, ofCode: true },
    ),
  ];
}

/** A word that several criteria have says less of each. Another criterion's code takes nothing from a ticket's word. */
export function sharedOut(clues: readonly Clue[][], subjects: readonly TestSubject[]): Clue[][] {
  const rivals = clues.filter((_, at) => subjects[at]?.parsed.kind !== 'tests').flat();
  const claims = new Map<string | undefined, { all: number; asked: number }>();
  for (const { terms, weight, ofCode } of rivals) {
    const { all = 0, asked = 0 } = claims.get(terms[0]) ?? {};
    claims.set(terms[0], { all: all + weight, asked: asked + (ofCode ? 0 : weight) });
  }
  return clues.map((own) =>
    own.map((clue) => {
      const claimed = claims.get(clue.terms[0])?.[clue.ofCode ? 'all' : 'asked'] ?? 0;
      return { ...clue, weight: clue.weight * Math.min(1, clue.weight / claimed) };
    }),
  );
}
