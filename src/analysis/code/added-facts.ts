import type { Change, ChangedFile, FileVersion } from '../../domain/change.ts';
import type { CodeSymbol } from '../../domain/symbol.ts';
import type { Callable } from '../../domain/syntax-facts.ts';
import { onceForEach } from '../once-for-each.ts';
import { allOfKind, type Fact, factsOf } from './file-facts.ts';

const symbolsByName = onceForEach(({ symbols }: FileVersion) => {
  const byName = new Map<string, CodeSymbol>();
  const add = (symbol: CodeSymbol): void => {
    byName.set(symbol.name.replace(/.*[.:]/, ''), symbol);
    symbol.children.forEach(add);
  };
  symbols.forEach(add);
  return byName;
});

/** The symbols of a changed file's base, by the last part of their names. */
export const symbolsBefore = (base: FileVersion | null): ReadonlyMap<string, CodeSymbol> =>
  base ? symbolsByName(base) : new Map();

/** Whether a change adds this line of a file. */
export const isAddedLine = ({ hunks }: Pick<ChangedFile, 'hunks'>, line: number): boolean =>
  hunks.some(({ headStart, headCount }) => line >= headStart && line < headStart + headCount);

const factsAddedTo = onceForEach((files: readonly ChangedFile[]): readonly Fact[] => {
  const facts: Fact[] = [];
  for (const { head, hunks } of files) {
    if (!head?.facts) continue;
    const added = new Uint8Array(head.lines.length + 2);
    for (const { headStart, headCount } of hunks) added.fill(1, headStart, headStart + headCount);
    for (const fact of factsOf(head)) if (added[fact.node.line]) facts.push(fact);
  }
  return facts;
});

/** The facts on the lines that a change adds to its code and tests. */
export const addedFacts = ({ files }: Change): readonly Fact[] => factsAddedTo(files);

/** The functions outside tests in which a change adds or removes a line. */
export function changedFunctions({ files }: Change): Fact<Callable>[] {
  return files.flatMap(({ head, role, hunks, symbols }) => {
    if (!head || role !== 'code') return [];
    const tests = symbols.filter((symbol) => symbol.role === 'test' && symbol.side === 'head');
    return allOfKind(head, 'function').filter(
      ({ node: { line, endLine } }) =>
        hunks.some(
          ({ headStart, headCount }) =>
            headStart < endLine + Math.min(headCount, 1) && headStart + Math.max(headCount, 1) > line,
        ) && !tests.some((test) => test.startLine <= line && line <= test.endLine),
    );
  });
}
