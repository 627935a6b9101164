import type { ChangedFile, ChangedSymbol } from '../../domain/change.ts';
import type { Evidence } from '../../domain/verdict.ts';
import type { QueryTerm } from '../criterion/query.ts';
import type { ChangeIndex } from './change-index.ts';
import { weightOf } from './match.ts';
import type { Passage } from './passages.ts';
import type { NumberedLine } from './pasted.ts';

const LONGEST_CITATION = 10;

/** The shortest run of lines that holds the most of the query. A short passage is cited whole. */
function windowOf(lines: readonly NumberedLine[], query: readonly QueryTerm[], index: ChangeIndex): [number, number] {
  const [first = 1, last = 1] = [lines[0]?.number, lines.at(-1)?.number];
  if (last - first < LONGEST_CITATION / 2) return [first, last];
  const weights = new Map(
    query.flatMap((each) => [each.term, ...each.also].map((term) => [term, weightOf(each, index)])),
  );
  const terms = lines.map(({ text }) => index.termsIn(text).filter((term) => weights.has(term)));
  let best = { start: first, end: first, worth: 0 };
  lines.forEach(({ number: start }, from) => {
    const seen = new Set<string>();
    for (const [offset, { number: end }] of lines.slice(from, from + LONGEST_CITATION).entries()) {
      if (end - start >= LONGEST_CITATION) break;
      for (const term of terms[from + offset] ?? []) seen.add(term);
      const worth = [...seen].reduce((sum, term) => sum + (weights.get(term) ?? 0), 0) - 0.02 * (end - start);
      if (worth > best.worth) best = { start, end, worth };
    }
  });
  return [best.start, best.end];
}

/** The innermost section of a settings file that holds these lines. A passage there may span several. */
function sectionAround({ symbols }: ChangedFile, side: Evidence['side'], start: number, end: number): string | null {
  const holds = (each: ChangedSymbol) => each.side === side && each.startLine <= start && end <= each.endLine;
  return symbols.findLast((each) => each.kind === 'key' && holds(each))?.name ?? null;
}

export function cite(
  passage: Passage,
  query: readonly QueryTerm[],
  index: ChangeIndex,
  preferRemoved = false,
): Evidence {
  const { file, symbol, role, added, removed } = passage;
  const gone = file.head === null || (removed.length > 0 && (preferRemoved || added.length === 0));
  const side = gone ? 'base' : 'head';
  const name = (gone && symbol?.change === 'renamed' ? symbol.from?.name : symbol?.name) ?? null;
  const where = { path: file[side]?.path ?? file.path, symbol: name, role, side } as const;
  if (!file[side]?.lines.length) return { ...where, start_line: null, end_line: null };
  const [start_line, end_line] = windowOf(gone ? removed : added, query, index);
  return { ...where, symbol: name ?? sectionAround(file, side, start_line, end_line), start_line, end_line };
}
