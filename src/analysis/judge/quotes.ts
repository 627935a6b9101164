import type { Evidence, Verdict } from '../../domain/verdict.ts';
import type { DiffFile, DiffLine } from './diff-lines.ts';
import { blocksAround } from './excerpts.ts';
import { flattened, lowerCaseWords } from './plain-text.ts';
import type { ShownCode } from './shown-code.ts';
import type { VerdictAnswer } from './verdict-prompt.ts';

/** Less than this, such as `if` or a brace, is found in any change. A whole line may be shorter. */
const SHORTEST_QUOTE = 8;
const SHORTEST_PASTE_WORDS = 5;

/** Where a quote stands. */
export interface QuotedLines {
  evidence: Evidence;
  changed: boolean;
}

/** A criterion repeated in a string or a test's title only claims that it is met. */
function repeats(criterion: string, { text }: DiffLine): boolean {
  const words = lowerCaseWords(criterion);
  return words.length >= SHORTEST_PASTE_WORDS && lowerCaseWords(text).join(' ').includes(words.join(' '));
}

/** For each place where the quote stands in these lines, those of them that it covers with some substance. */
function linesUnder(quote: string, lines: readonly DiffLine[]): DiffLine[][] {
  let text = '';
  const spans = lines.map((line) => {
    const start = text.length;
    text += `${flattened(line.text)} `;
    return { line, start, end: text.length - 1 };
  });
  const found: DiffLine[][] = [];
  for (let at = text.indexOf(quote); at >= 0 && found.length < 50; at = text.indexOf(quote, at + 1)) {
    const covered = spans.filter(({ start, end }) => {
      const part = text.slice(Math.max(start, at), Math.min(end, at + quote.length));
      return part.length >= Math.min(SHORTEST_QUOTE, end - start) && lowerCaseWords(part).length > 0;
    });
    found.push(covered.map(({ line }) => line));
  }
  return found;
}

function quotedLines(file: DiffFile, covered: readonly DiffLine[]): QuotedLines[] {
  const mark = ['+', '-', ' '].find((each) => covered.some((line) => line.mark === each));
  const lines = covered.filter((line) => line.mark === mark).map(({ line }) => line);
  const [start_line, end_line] = [lines[0], lines.at(-1)];
  if (!start_line || !end_line) return [];
  const side = mark === '-' ? 'base' : 'head';
  const changed = file.symbols.find((each) => (side === 'head' ? each.added : each.removed).includes(start_line));
  const symbol = changed
    ? changed.name
    : (blocksAround(file[side], start_line).findLast((block) => block.symbol)?.symbol?.name ?? null);
  const path = file[side]?.path ?? file.path;
  return [
    { evidence: { path, symbol, role: changed?.role ?? file.role, side, start_line, end_line }, changed: mark !== ' ' },
  ];
}

/** Null if the quote was not shown. Empty if it was, but is a scrap or only repeats the criterion. */
function locate(
  { file: path, code }: VerdictAnswer['quotes'][number],
  shown: ShownCode,
  verdict: Verdict,
): QuotedLines[] | null {
  const readings = new Set([code, code.replace(/^[ \t]{0,8}[+-]/gm, '')].map(flattened).filter(Boolean));
  const places = shown.files().flatMap(({ file, runs }) => {
    // A quote may follow one side's code, or the diff as it was shown.
    const sides = runs.flatMap((run) => [
      run.filter(({ mark }) => mark !== '-'),
      run.filter(({ mark }) => mark !== '+'),
      run,
    ]);
    const found = [...readings].flatMap((quote) => sides.flatMap((lines) => linesUnder(quote, lines)));
    return found.map((lines) => ({
      file,
      lines: lines.filter((line) => file.role === 'docs' || !repeats(verdict.text, line)),
    }));
  });
  if (places.length === 0) return readings.size === 0 ? [] : null;
  const inNamedFile = places.filter(({ file }) => file.path === path);
  const candidates = (inNamedFile.length > 0 ? inNamedFile : places).flatMap(({ file, lines }) =>
    quotedLines(file, lines),
  );
  // The same line may stand in several places. The likeliest is new, and in a symbol that the engine cited.
  const likelihood = ({ evidence, changed }: QuotedLines) =>
    4 * Number(evidence.side === 'head') +
    2 * Number(changed) +
    Number(verdict.evidence.some(({ path, symbol }) => path === evidence.path && symbol === evidence.symbol));
  return candidates.sort((a, b) => likelihood(b) - likelihood(a)).slice(0, 1);
}

/** Finds a model's quotes in what it was shown. Null if any of them is not there. */
export function findQuotes(quotes: VerdictAnswer['quotes'], shown: ShownCode, verdict: Verdict): QuotedLines[] | null {
  const found = quotes.map((quote) => locate(quote, shown, verdict));
  if (found.includes(null)) return null;
  const all = found.flatMap((each) => each ?? []);
  return [...new Map(all.map((each) => [JSON.stringify(each.evidence), each])).values()];
}
