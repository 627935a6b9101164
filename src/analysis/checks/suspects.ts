import type { FileVersion } from '../../domain/change.ts';
import type { Fact } from '../code/file-facts.ts';
import { endLineOf, lastName } from '../code/syntax.ts';
import { isShipped } from '../code/users.ts';
import type { ParsedCriterion } from '../criterion/parse.ts';
import { isTelling } from '../criterion/query.ts';
import type { ChangeIndex } from '../locate/change-index.ts';
import { cite } from '../locate/cite.ts';
import { weightOf } from '../locate/match.ts';
import type { Passage } from '../locate/passages.ts';
import { singleTermsOf } from '../text/terms.ts';
import type { FoundFlaw, LocatedCriterion } from './check.ts';

export interface Lines {
  file: FileVersion;
  start: number;
  end: number;
}

/** Faulty code, found without regard to any criterion. */
export interface Suspect {
  flaw: FoundFlaw;
  /** A ticket that names this asks for the code as it is. */
  name?: string | undefined;
  /** The code that the fault makes useless. */
  lines: Lines[];
  /** The lines that rely on it, such as a stub's callers. */
  dependents?: Lines[];
  /** Other words that say what the code is for. */
  about?: string;
}

/** Where the evidence lies elsewhere, faulty code must hold this share of a criterion's words to be about it. */
const ABOUT = 0.2;
/** With a smaller share, the code may be cited only for want of better. */
const MOSTLY_ABOUT = 0.3;
/** A share of the best that counts as about as good. */
export const NEARLY = 0.8;

export const linesOfFact = ({ node, file }: Pick<Fact, 'node' | 'file'>): Lines => ({
  file,
  start: node.line,
  end: endLineOf(node),
});

export const sourceOf = (all: readonly Lines[]): string =>
  all.map(({ file, start, end }) => file.lines.slice(start - 1, end).join('\n')).join('\n');

const overlap = (some: readonly Lines[], others: readonly Lines[]): boolean =>
  some.some((a) => others.some((b) => a.file === b.file && a.start <= b.end && b.start <= a.end));

/** The weight of a criterion's telling words that are among these terms. */
export function weightHeld(
  { query }: Pick<ParsedCriterion, 'query'>,
  terms: ReadonlySet<string> | null,
  index: ChangeIndex,
): number {
  const held = query.filter(
    (each) => isTelling(each) && (!terms || [each.term, ...each.also].some((term) => terms.has(term))),
  );
  return held.reduce((sum, each) => sum + weightOf(each, index), 0);
}

export const flawAt = (
  { file, node }: Fact,
  kind: FoundFlaw['kind'],
  reason: string,
  status: FoundFlaw['status'] = 'partial',
): FoundFlaw => ({
  kind,
  path: file.path,
  line: node.line,
  status,
  reason,
});

/** Where the cited code takes effect: its own lines and, for a constant, the lines that read it. */
function citedCode({ best, parsed, index, code }: LocatedCriterion): { lines: Lines[]; functions: Lines[] } {
  const { file, symbol } = best;
  const { start_line: start, end_line: end, side } = cite(best, parsed.query, index);
  if (!file.head || side !== 'head' || start === null || end === null) return { lines: [], functions: [] };
  const own = symbol?.name ? [{ file: file.head, start: symbol.startLine, end: symbol.endLine }] : [];
  const isConstant = symbol?.name && symbol.kind === 'constant';
  const reads = isConstant ? code.usesOf(lastName(symbol.name ?? '')).filter((use) => isShipped(use, code)) : [];
  return {
    lines: [{ file: file.head, start, end }, ...reads.map(linesOfFact)],
    functions: [...own, ...reads.flatMap(({ owner }) => (owner ? linesOfFact(owner) : []))],
  };
}

const termsOfPassage = ({ symbol, added }: Passage): Set<string> =>
  singleTermsOf([symbol?.name, ...added.map(({ text }) => text)].join('\n'));

/** The best matching functions that the fault does not touch. */
function soundFunctions(lines: readonly Lines[], { ranked }: LocatedCriterion): Passage[] {
  return ranked.slice(0, 10).filter(({ file: { head: file }, symbol }) => {
    if (!file || !symbol || !['function', 'method'].includes(symbol.kind ?? '')) return false;
    return !overlap([{ file, start: symbol.startLine, end: symbol.endLine }], lines);
  });
}

/** Sure where the criterion's own code is at fault, and a doubt where the faulty code only may be a part of it. */
function blame({ flaw, lines, dependents = [], about = '' }: Suspect, located: LocatedCriterion): FoundFlaw | null {
  const { parsed, ticket, index } = located;
  const terms = singleTermsOf(`${about} ${sourceOf([...lines, ...dependents])}`);
  const shareOf = (held: ReadonlySet<string>, criterion = parsed) =>
    weightHeld(criterion, held, index) / (weightHeld(criterion, null, index) + 0.5);
  const share = shareOf(terms);
  const rivals = ticket.criteria.filter(({ kind }) => kind === parsed.kind);
  const isClosest = share > 0 && share >= NEARLY * Math.max(...rivals.map((rival) => shareOf(terms, rival)));
  // A sound function has every word of the criterion that the faulty code has, and more.
  const isServedElsewhere = soundFunctions(lines, located)
    .map(termsOfPassage)
    .some((sound) => shareOf(sound) > share && shareOf(new Set([...sound, ...terms])) <= shareOf(sound));
  const doubt: FoundFlaw = { ...flaw, status: 'manual' };

  const cited = citedCode(located);
  const [own, ...reads] = cited.lines.map((each) => overlap([each], lines));
  if (reads.length > 0 && reads.every(Boolean)) return flaw;
  if (own && isClosest && share >= MOSTLY_ABOUT) return flaw;
  if (own) return isServedElsewhere ? null : doubt;

  const callers = lines.length > 0 ? dependents : [];
  const [inStatement, inFunction] = [overlap(cited.lines, callers), overlap(cited.functions, callers)];
  if (isClosest && (inStatement || (inFunction && share >= ABOUT))) return flaw;
  const mayMatter = inStatement || (inFunction && share > 0) || (share >= ABOUT && isClosest);
  return mayMatter ? doubt : null;
}

/** The flaw of the suspect that this criterion depends on. A sure one comes before a doubt. */
export function flawAmong(suspects: readonly Suspect[], located: LocatedCriterion): FoundFlaw | null {
  const flaws = suspects.flatMap((suspect) => blame(suspect, located) ?? []);
  return flaws.find(({ status }) => status !== 'manual') ?? flaws[0] ?? null;
}
