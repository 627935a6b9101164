import type { Change, ChangedFile, ChangedSymbol } from '../domain/change.ts';
import type { Colour, Screen } from './screen.ts';
import { visible } from './text.ts';

function listSymbol({ name, kind, change, from, role, side, startLine, endLine }: ChangedSymbol) {
  return { name, kind, change, from: from ?? null, role, side, start_line: startLine, end_line: endLine };
}

function listFile({ path, status, base, language, symbols }: ChangedFile) {
  const previous_path = (status === 'renamed' && base?.path) || null;
  return { path, status, previous_path, language, symbols: symbols.map(listSymbol) };
}

/** What `symbols --changed --json` and the MCP tool give. Uncommitted work has no head commit. */
export function listChangedSymbols(change: Change, uncommitted: boolean) {
  return {
    base_sha: change.baseSha,
    head_sha: uncommitted ? null : change.headSha,
    incomplete: change.degraded,
    next_cursor: null,
    files: change.files.map(listFile),
    ignored: change.ignored,
    unread: change.unread,
  };
}

export type ChangedSymbolList = ReturnType<typeof listChangedSymbols>;
type ListedFile = ReturnType<typeof listFile>;

const COLOURS: Record<ChangedSymbol['change'], Colour> = {
  added: 'green',
  modified: 'yellow',
  removed: 'red',
  moved: 'cyan',
  renamed: 'cyan',
};

function symbolLine(symbol: ListedFile['symbols'][number], path: string, { paint }: Screen): string {
  const { name, kind, change, from, side, start_line: start, end_line: end } = symbol;
  const lines = `${start}${end > start ? `-${end}` : ''}${side === 'base' ? ' in the base' : ''}`;
  const what =
    name === null ? `${end > start ? 'lines' : 'line'} ${lines}` : `${paint('bold', visible(name))}  ${kind} ${lines}`;
  const elsewhere = from && (from.path === path ? from.name : `${from.name} in ${from.path}`);
  const origin = elsewhere && elsewhere !== name ? paint('dim', `  was ${visible(elsewhere)}`) : '';
  return `  ${paint(COLOURS[change], change.padEnd(8))}  ${what}${origin}`;
}

function fileLines({ path, status, previous_path, symbols }: ListedFile, screen: Screen): string {
  const how = previous_path ? `renamed from ${visible(previous_path)}` : status;
  const heading = `${screen.paint('bold', visible(path))} (${how})`;
  return [heading, ...symbols.map((symbol) => symbolLine(symbol, path, screen))].join('\n');
}

export function renderChangedSymbols(list: ChangedSymbolList, screen: Screen): string {
  const head = list.head_sha?.slice(0, 7) ?? 'the work tree';
  const notes = [
    ...list.ignored.map((path) => `Ignored: ${visible(path)} is a lockfile, generated or vendored.`),
    ...list.unread.map(({ path, cause }) => `Not read: ${visible(path)}, because ${cause}.`),
    ...(list.incomplete ? ['A language server failed, so some files lack their symbols.'] : []),
  ];
  const parts = [...list.files.map((file) => fileLines(file, screen)), notes.join('\n')].filter(Boolean);
  return parts.join('\n\n') || `Nothing changed between ${list.base_sha.slice(0, 7)} and ${head}.`;
}
