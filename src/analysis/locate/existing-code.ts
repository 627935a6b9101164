import type { FileVersion, Role } from '../../domain/change.ts';
import type { CodeSymbol } from '../../domain/symbol.ts';
import type { Codebase } from '../code/codebase.ts';
import type { ParsedCriterion } from '../criterion/parse.ts';
import { isTelling, type QueryTerm } from '../criterion/query.ts';
import { onceForEach } from '../once-for-each.ts';
import { withoutComments } from '../text/comments.ts';
import type { ChangeIndex } from './change-index.ts';
import { hasTerm } from './overlap.ts';

export interface ExistingCode {
  path: string;
  line: number;
  symbol: string | null;
}

const WINDOW_LINES = 8;
/** Old code was not written for this ticket, so only a close match tells anything. */
const ENOUGH = 0.8;
const FEWEST_WORDS = 3;
const LONGEST_LINE = 500;

export const rolesServing = ({ kind }: ParsedCriterion): Role[] =>
  kind === 'tests' ? ['test'] : kind === 'docs' ? ['docs'] : ['code', 'config'];

/** Each file's lines, with comments and with what the change adds left blank. */
const unchangedLines = onceForEach((code: Codebase) => {
  const hunks = new Map(code.change.files.map(({ head, hunks }) => [head, hunks]));
  return code.files.map((file) => {
    const lines = withoutComments(file).map((line) => line.slice(0, LONGEST_LINE));
    for (const { headStart, headCount } of hunks.get(file) ?? [])
      lines.fill('', headStart - 1, headStart - 1 + headCount);
    return { file, lines };
  });
});

function symbolAt(symbols: readonly CodeSymbol[], line: number): string | null {
  const around = symbols.find(({ range }) => range.start.line < line && line <= range.end.line + 1);
  return around ? (symbolAt(around.children, line) ?? around.name) : null;
}

function placeIn(file: FileVersion, lines: string[], words: QueryTerm[], index: ChangeIndex): ExistingCode | null {
  const starts = words.flatMap(({ text }) => text.match(/\w{1,4}/)?.[0] ?? []);
  const mayHold = new RegExp(starts.join('|'), 'i');
  const held = lines.map((text) => {
    const terms = new Set(mayHold.test(text) ? index.termsIn(text) : []);
    return terms.size > 0 ? words.filter((each) => hasTerm(terms, each)) : [];
  });
  const at = held.findIndex((first, from) => {
    const found = first.length > 0 ? new Set(held.slice(from, from + WINDOW_LINES).flat()) : null;
    return (
      found && found.size >= ENOUGH * words.length && words.every((each) => each.type === 'word' || found.has(each))
    );
  });
  return at < 0 ? null : { path: file.path, line: at + 1, symbol: symbolAt(file.symbols, at + 1) };
}

/** A few unchanged lines, in the files that were read, that hold nearly all of a criterion's words and all its values. */
export function existingCodeFor(parsed: ParsedCriterion, code: Codebase, index: ChangeIndex): ExistingCode | null {
  const words = parsed.query.filter(isTelling);
  if (words.length < FEWEST_WORDS) return null;
  for (const { file, lines } of unchangedLines(code)) {
    const place = rolesServing(parsed).includes(code.roleOf(file)) ? placeIn(file, lines, words, index) : null;
    if (place) return place;
  }
  return null;
}
