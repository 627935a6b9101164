import type { CodeSymbol, Outline } from '../domain/symbol.ts';
import type { Screen } from './screen.ts';
import { clip, visible } from './text.ts';

interface Row {
  branch: string;
  symbol: CodeSymbol;
}

function rowsOf(symbols: CodeSymbol[], indent = ''): Row[] {
  return symbols.flatMap((symbol, index) => {
    const [branch, below] = index === symbols.length - 1 ? ['└─ ', '   '] : ['├─ ', '│  '];
    return [{ branch: indent + branch, symbol }, ...rowsOf(symbol.children, indent + below)];
  });
}

function linesOf({ range: { start, end } }: CodeSymbol): string {
  return start.line === end.line ? `${start.line + 1}` : `${start.line + 1}-${end.line + 1}`;
}

function renderRow({ branch, symbol }: Row, { width, paint }: Screen): string {
  const name = visible(symbol.name);
  const place = `${symbol.kind} ${linesOf(symbol)}`;
  const notes = [symbol.detail === symbol.name ? null : symbol.detail, symbol.docstring?.split('\n')[0]];
  const room = Math.max(20, width - branch.length - name.length - place.length - 4);
  const note = clip(visible(notes.filter(Boolean).join(' · ')), room);
  return `${paint('dim', branch)}${paint('bold', name)}  ${paint('cyan', place)}${note && `  ${paint('dim', note)}`}`;
}

type ShownOutline = Pick<Outline, 'language' | 'incomplete' | 'symbols'>;

/** One line for each symbol. Lines count from 1, as in an editor. */
export function renderSymbolTree(
  path: string,
  { language, incomplete, symbols }: ShownOutline,
  screen: Screen,
): string {
  const warning = incomplete ? `  ${screen.paint('yellow', 'incomplete: not all of it could be parsed')}` : '';
  const rows = rowsOf(symbols).map((row) => renderRow(row, screen));
  const heading = `${screen.paint('bold', visible(path))} (${language})${warning}`;
  return [heading, ...(rows.length > 0 ? rows : ['No symbols.'])].join('\n');
}
