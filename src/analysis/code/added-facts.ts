import type { Change, ChangedFile, FileVersion } from '../../domain/change.ts';
import type { CodeSymbol } from '../../domain/symbol.ts';
import type { Callable } from '../../domain/syntax-facts.ts';
import { type Fact, factsOf, ofKind } from './file-facts.ts';

const withNested = (symbols: readonly CodeSymbol[]): CodeSymbol[] =>
  symbols.flatMap((symbol) => [symbol, ...withNested(symbol.children)]);

/** The symbols of a changed file's base, by the last part of their names. */
export function symbolsBefore(base: FileVersion | null): Map<string, CodeSymbol> {
  return new Map(withNested(base?.symbols ?? []).map((symbol) => [symbol.name.replace(/.*[.:]/, ''), symbol]));
}

/** Whether a change adds this line of a file. */
export const isAddedLine = ({ hunks }: Pick<ChangedFile, 'hunks'>, line: number): boolean =>
  hunks.some(({ headStart, headCount }) => line >= headStart && line < headStart + headCount);

/** The facts on the lines that a change adds to its code and tests. */
export function addedFacts({ files }: Change): Fact[] {
  return files.flatMap(({ head, hunks }) => {
    if (!head?.facts) return [];
    const added = new Uint8Array(head.lines.length + 2);
    for (const { headStart, headCount } of hunks) added.fill(1, headStart, headStart + headCount);
    return factsOf(head).filter(({ node }) => added[node.line]);
  });
}

/** The functions outside tests in which a change adds or removes a line. */
export function changedFunctions({ files }: Change): Fact<Callable>[] {
  return files.flatMap(({ head, role, hunks, symbols }) => {
    if (!head || role !== 'code') return [];
    const tests = symbols.filter((symbol) => symbol.role === 'test' && symbol.side === 'head');
    return ofKind(factsOf(head), 'function').filter(
      ({ node: { line, endLine } }) =>
        hunks.some(
          ({ headStart, headCount }) =>
            headStart < endLine + Math.min(headCount, 1) && headStart + Math.max(headCount, 1) > line,
        ) && !tests.some((test) => test.startLine <= line && line <= test.endLine),
    );
  });
}
