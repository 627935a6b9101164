import type { Evidence } from '../../domain/verdict.ts';
import type { DiffLine, PassageDiff } from './diff-lines.ts';
import { flattened, lowerCaseWords } from './plain-text.ts';

/** Less than this, such as `if` or a brace, is found in any change. A whole line may be shorter. */
const SHORTEST_QUOTE = 8;
const SHORTEST_PASTE_WORDS = 5;
const MOST_CITATIONS = 3;

/** A criterion repeated in a string or a test's title only claims that it is met. */
function repeats(criterion: string, row: DiffLine): boolean {
  const words = lowerCaseWords(criterion);
  return words.length >= SHORTEST_PASTE_WORDS && lowerCaseWords(row.text).join(' ').includes(words.join(' '));
}

/** The changed rows that the quote covers with some substance, at the first place where there are any. */
function rowsUnder(quote: string, rows: readonly DiffLine[], counts: (row: DiffLine) => boolean): DiffLine[] {
  let text = '';
  const spans = rows.map((row) => {
    const start = text.length;
    text += `${flattened(row.text)} `;
    return { row, start, end: text.length - 1 };
  });
  for (let at = text.indexOf(quote); at >= 0; at = text.indexOf(quote, at + 1)) {
    const covered = spans.filter(({ row, start, end }) => {
      const part = text.slice(Math.max(start, at), Math.min(end, at + quote.length));
      const enough = part.length >= Math.min(SHORTEST_QUOTE, end - start) && lowerCaseWords(part).length > 0;
      return enough && counts(row);
    });
    if (covered.length > 0) return covered.map(({ row }) => row);
  }
  return [];
}

function locate(quote: string, passages: readonly PassageDiff[], criterion: string): Evidence | null {
  const unmarked = quote.replace(/^[ \t]{0,8}[+-]/gm, '');
  const sides = /^-/.test(quote) && !/^\+/m.test(quote) ? (['base', 'head'] as const) : (['head', 'base'] as const);
  for (const wanted of [quote, unmarked].map(flattened).filter(Boolean)) {
    for (const side of sides) {
      for (const { file, symbol, rows } of passages) {
        const mark = side === 'head' ? '+' : '-';
        const counts = (row: DiffLine) => row.mark === mark && (symbol.role === 'docs' || !repeats(criterion, row));
        // A quote may follow one side's code, or the diff as it was shown.
        const onSide = rows.filter((row) => row.mark === mark || row.mark === ' ');
        const found = [onSide, rows].map((run) => rowsUnder(wanted, run, counts)).find((run) => run.length > 0) ?? [];
        const [first, last] = [found[0], found.at(-1)];
        if (!first || !last) continue;
        const path = file[side]?.path ?? file.path;
        return { path, symbol: symbol.name, role: symbol.role, side, start_line: first.line, end_line: last.line };
      }
    }
  }
  return null;
}

/** Turns a model's quotes into citations. Null if any is not in a changed line that the model was shown. */
export function citationsFromQuotes(
  quotes: readonly string[],
  passages: readonly PassageDiff[],
  criterion: string,
): Evidence[] | null {
  const citations = new Map<string, Evidence>();
  for (const quote of quotes.filter(flattened)) {
    const evidence = locate(quote, passages, criterion);
    if (!evidence) return null;
    citations.set(JSON.stringify(evidence), evidence);
  }
  return [...citations.values()].slice(0, MOST_CITATIONS);
}
