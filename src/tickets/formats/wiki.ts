import { checkLimit, checkSize } from '../limits.ts';
import { indentOf, LEVEL, type Line, paragraph, type RowLine } from './lines.ts';
import { wikiSpans } from './wiki-inline.ts';

const MACRO = /(?<![\\{])\{(code|noformat|panel|expand|quote|info|note|tip|warning)(?::([^{}\n]{0,500}))?\}/gi;
const CELL_PART = /\\.|\[[^[\]\n]{0,1000}\]|\{\{.{0,500}?\}\}|![^!|\s]{1,200}\|[^!|\n]{0,200}!|\|\|?/g;

function readRow(text: string): RowLine {
  const bars = [...text.matchAll(CELL_PART)].filter((part) => part[0].startsWith('|'));
  const cells = bars.map((bar, index) => text.slice(bar.index + bar[0].length, bars[index + 1]?.index));
  if (!cells.at(-1)?.trim()) cells.pop();
  return {
    kind: 'row',
    header: bars.slice(0, cells.length).every((bar) => bar[0] === '||'),
    cells: cells.map((cell) => readLines(cell.trim())),
  };
}

function readLine(source: string, joined: boolean): Line[] {
  // A colour may wrap a whole line, marker and all.
  const text = source.replace(/\{color(?::[^{}]{0,80})?\}/gi, '');
  const line = text.trim();
  const heading = /^h([1-6])\.\s*/i.exec(line);
  if (heading) return [{ kind: 'heading', level: Number(heading[1]), spans: wikiSpans(line.slice(heading[0].length)) }];
  if (/^-{4,}$/.test(line)) return [{ kind: 'rule' }];
  const marker = /^([*#]+|-{1,3})(?:\s+|$)/.exec(line);
  if (marker?.[1]) {
    checkLimit('nesting', marker[1].length);
    const indent = (marker[1].length - 1) * LEVEL + indentOf(text);
    return paragraph(wikiSpans(line.slice(marker[0].length)), indent, marker[1].endsWith('#') ? 'number' : 'bullet');
  }
  const lines = paragraph(wikiSpans(line.replace(/^bq\.\s+/, '')), indentOf(text));
  if (lines[0]) lines[0].joined = joined;
  return lines;
}

/** A cell may hold line breaks, so a row runs to the first line that ends in a bar. */
function rowEnd(source: string[], start: number): number {
  for (let end = start; source[end]?.trim(); end++) {
    if (end > start && /^\s*\|./.test(source[end] ?? '')) break;
    if (source[end]?.trimEnd().endsWith('|')) return end;
  }
  return start;
}

function readLines(text: string): Line[] {
  const source = text.split('\n');
  const lines: Line[][] = [];
  for (let index = 0; index < source.length; index++) {
    const line = source[index] ?? '';
    if (!line.trimStart().startsWith('|')) {
      lines.push(readLine(line, lines.at(-1)?.at(-1)?.kind === 'text'));
      continue;
    }
    const end = rowEnd(source, index);
    lines.push([readRow(source.slice(index, end + 1).join('\n'))]);
    index = end;
  }
  return lines.flat();
}

function titleOf(macro: string, parameters = ''): string {
  return /(?:^|\|)\s*title=([^|]*)/.exec(parameters)?.[1] ?? (macro === 'expand' ? parameters : '');
}

/** Jira's wiki markup, which Data Center and version 2 of the API use. */
export function readWiki(text: string): Line[] {
  checkSize(text);
  const root: Line[] = [];
  const boxes: { macro: string; lines: Line[] }[] = [];
  const add = (lines: Line[]): void => {
    for (const line of lines) (boxes.at(-1)?.lines ?? root).push(line);
  };
  let at = 0;
  let verbatim: string | null = null;
  for (const found of text.matchAll(MACRO)) {
    const macro = (found[1] ?? '').toLowerCase();
    if (verbatim && macro !== verbatim) continue;
    // Inside a line, such a word in braces, as in "GET /notes/{note}", is text.
    const opens = !verbatim && boxes.at(-1)?.macro !== macro;
    if (opens && /^(?:info|note|tip|warning)$/.test(macro) && !/^$|\n/.test(text.charAt(found.index - 1))) continue;
    const before = text.slice(at, found.index);
    at = found.index + found[0].length;
    add(verbatim ? [{ kind: 'code', text: before.replace(/^\n|\n$/g, '') }] : readLines(before));
    if (macro === 'code' || macro === 'noformat') verbatim = verbatim ? null : macro;
    else if (boxes.at(-1)?.macro === macro && found[2] === undefined) boxes.pop();
    else {
      const lines: Line[] = [];
      add([macro === 'quote' ? { kind: 'quote', lines } : { kind: 'box', title: titleOf(macro, found[2]), lines }]);
      checkLimit('nesting', boxes.push({ macro, lines }));
    }
  }
  add(verbatim ? [{ kind: 'code', text: text.slice(at) }] : readLines(text.slice(at)));
  return root;
}
