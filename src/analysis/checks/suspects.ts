import type { FileVersion } from '../../domain/change.ts';
import type { Fact } from '../code/file-facts.ts';
import { endLineOf, lastName } from '../code/syntax.ts';
import type { ParsedCriterion } from '../criterion/parse.ts';
import { isTelling } from '../criterion/query.ts';
import type { ChangeIndex } from '../locate/change-index.ts';
import { cite } from '../locate/cite.ts';
import { weightOf } from '../locate/match.ts';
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
}

/** Where the evidence lies elsewhere, faulty code must hold this share of a criterion's words to be about it. */
const ABOUT = 0.2;
/** A share of the best that counts as about as good. */
export const NEARLY = 0.8;

export const linesOfFact = ({ node, file }: Pick<Fact, 'node' | 'file'>): Lines => ({
  file,
  start: node.line,
  end: endLineOf(node),
});

export const textOf = (all: readonly Lines[]): string =>
  all.map(({ file, start, end }) => file.lines.slice(start - 1, end).join('\n')).join('\n');

const overlaps = (all: readonly Lines[], path: string, from: number, to: number): boolean =>
  all.some(({ file, start, end }) => file.path === path && start <= to && from <= end);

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

/** The cited code calls into the suspect, or is a constant of a function that does. */
function reliesOn(dependents: readonly Lines[], { best, code }: LocatedCriterion): boolean {
  const { file, symbol } = best;
  if (!symbol?.name || dependents.length === 0) return false;
  if (overlaps(dependents, file.path, symbol.startLine, symbol.endLine)) return true;
  const readers =
    symbol.kind === 'constant' ? code.usesOf(lastName(symbol.name)).flatMap(({ owner }) => owner ?? []) : [];
  return readers.some(({ file, node }) => overlaps(dependents, file.path, node.line, node.endLine));
}

function blame({ flaw, lines, dependents = [] }: Suspect, located: LocatedCriterion): FoundFlaw | null {
  const { best, parsed, ticket, index } = located;
  const { path, start_line: from, end_line: to, side } = cite(best, parsed.query, index);
  const isCited = (all: readonly Lines[]) =>
    side === 'head' && from !== null && to !== null && overlaps(all, path, from, to);
  if (isCited(lines)) return flaw;

  const terms = singleTermsOf(textOf([...lines, ...dependents]));
  const shareOf = (criterion: ParsedCriterion) =>
    weightHeld(criterion, terms, index) / (weightHeld(criterion, null, index) + 0.5);
  const share = shareOf(parsed);
  const closest =
    share >= NEARLY * Math.max(...ticket.criteria.filter(({ kind }) => kind === parsed.kind).map(shareOf));
  const relies = lines.length > 0 && reliesOn(dependents, located);
  const doubt: FoundFlaw = { ...flaw, status: 'manual' };
  if (share === 0 || !closest) return relies && share > 0 ? doubt : null;
  if (relies && (share >= ABOUT || isCited(dependents))) return flaw;
  if (share < ABOUT) return relies ? doubt : null;
  const cited = singleTermsOf([best.symbol?.name, ...best.added.map(({ text }) => text)].join('\n'));
  return weightHeld(parsed, terms, index) >= weightHeld(parsed, cited, index) ? flaw : doubt;
}

/** The flaw of the suspect that this criterion depends on. A sure one comes before a doubt. */
export function flawAmong(suspects: readonly Suspect[], located: LocatedCriterion): FoundFlaw | null {
  const flaws = suspects.flatMap((suspect) => blame(suspect, located) ?? []);
  return flaws.find(({ status }) => status !== 'manual') ?? flaws[0] ?? null;
}
