import type { ChangedSymbol, Role } from '../../domain/change.ts';
import type { Verdict } from '../../domain/verdict.ts';
import { lastName } from '../code/syntax.ts';
import { kindOf } from '../criterion/kind.ts';
import { termsOf } from '../text/terms.ts';
import type { DiffFile } from './diff-lines.ts';
import { blocksAround, changedPlaces, type Excerpt, excerptAround, excerptOfSymbol } from './excerpts.ts';
import type { Neighbours } from './neighbours.ts';
import { ShownCode } from './shown-code.ts';

/** In lines. A longer function is shown around its changed lines. */
const LONGEST = { cited: 400, other: 120, test: 40 };
/** How much of the request may be full after each step, so that none crowds out the next. */
const SHARE = { cited: 0.6, citedTests: 0.7, theirNeighbours: 0.8, further: 0.9 };
const MENTIONS = {
  test: /\b(?:tests?|tested|specs?|coverage)\b/i,
  docs: /\b(?:docs?|document\w+|readme|changelog|guide)\b/i,
};

export interface SymbolInFile {
  file: DiffFile;
  symbol: ChangedSymbol;
}

export interface CodeChoice {
  shown: ShownCode;
  /** Code and settings, and tests or documentation where a criterion is about those. */
  roles: Set<Role>;
  /** The shown code whose own neighbours belong in the picture too. */
  centre: Excerpt[];
}

/** Tests and documentation only make claims about behaviour, so they count where they are what is asked for. */
export function asksFor(role: 'test' | 'docs', { text, status, evidence }: Verdict): boolean {
  const isKind = kindOf(text) === (role === 'test' ? 'tests' : 'docs');
  return isKind || MENTIONS[role].test(text) || (status !== 'missing' && evidence[0]?.role === role);
}

export const changedSymbolsIn = (files: ReadonlyMap<string, DiffFile>): SymbolInFile[] =>
  [...files.values()].flatMap((file) => file.symbols.map((symbol) => ({ file, symbol })));

const isCode = ({ symbol }: SymbolInFile) => symbol.role === 'code' || symbol.role === 'config';
const isTestOrDocs = (symbol: SymbolInFile) => !isCode(symbol);

function isCitedBy({ file, symbol }: SymbolInFile, { evidence }: Verdict): boolean {
  return evidence.some(({ path, side, start_line: start, end_line: end }) => {
    const lines = side === 'head' ? symbol.added : symbol.removed;
    return file[side]?.path === path && start && end && lines.some((line) => line >= start && line <= end);
  });
}

/** The symbols that share most words with the criteria come first. */
function ranked(symbols: SymbolInFile[], rows: readonly Verdict[]): SymbolInFile[] {
  const asked = new Set(rows.flatMap(({ text }) => termsOf(text)));
  const scored = symbols.map((each) => {
    const lines = changedPlaces(each.file, each.symbol).map((place) => each.file.lines[place]?.text);
    const terms = new Set(termsOf([each.file.path, each.symbol.name, ...lines].join('\n')));
    return { each, shared: [...terms].filter((term) => asked.has(term)).length };
  });
  return scored.sort((a, b) => b.shared - a.shared).map(({ each }) => each);
}

/** The names by which other code may reach an excerpt. */
export function namesIn({ file, places }: Excerpt): string[] {
  const lines = places.flatMap((place) => file.lines[place] ?? []).filter(({ mark, text }) => mark !== '-' && text);
  const symbols = blocksAround(file.head, lines.at(-1)?.line ?? 0).filter(({ isContainer }) => !isContainer);
  return symbols.flatMap(({ symbol }) => (symbol ? lastName(symbol.name) : [])).slice(0, 2);
}

function flawedCode(rows: readonly Verdict[], files: ReadonlyMap<string, DiffFile>): Excerpt[] {
  return rows.flatMap(({ flaw }) => {
    const file = flaw && files.get(flaw.path);
    return flaw?.line && file ? excerptAround(file, flaw.line, LONGEST.other) : [];
  });
}

function citedLines(rows: readonly Verdict[], files: ReadonlyMap<string, DiffFile>): Excerpt[] {
  const evidence = rows.flatMap((row) => row.evidence).filter(({ side, role }) => side === 'head' && role !== 'docs');
  return evidence.flatMap(({ path, start_line }) => {
    const file = files.get(path);
    return file && start_line ? excerptAround(file, start_line, LONGEST.test) : [];
  });
}

/** Fills a request with what a reviewer of these criteria would open, the most telling first. */
export function chooseCode(
  rows: readonly Verdict[],
  { files, neighbours }: { files: ReadonlyMap<string, DiffFile>; neighbours: Neighbours },
  requested: readonly Excerpt[],
  bytes: number,
): CodeChoice {
  const shown = new ShownCode(bytes);
  const all = changedSymbolsIn(files);
  const hasCode = all.some(({ symbol }) => symbol.role === 'code');
  const others = (['test', 'docs'] as const).filter((role) => !hasCode || rows.some((row) => asksFor(role, row)));
  const roles = new Set<Role>(['code', 'config', ...others]);
  const symbols = ranked(
    all.filter(({ symbol }) => roles.has(symbol.role)),
    rows,
  );

  const add = (excerpts: readonly Excerpt[], share = 1) => excerpts.filter((excerpt) => shown.add(excerpt, share));
  const addSymbols = (list: SymbolInFile[], longest: number, share = 1): Excerpt[] =>
    list.flatMap(({ file, symbol }) => {
      const whole = add([excerptOfSymbol(file, symbol, longest)], share);
      return whole.length > 0 ? whole : add([excerptOfSymbol(file, symbol, 0)], share);
    });
  const addUsed = (excerpts: Excerpt[], share: number) =>
    add(
      excerpts.flatMap((each) => neighbours.usedBy(each)),
      share,
    );
  const addCallers = (excerpts: Excerpt[], share: number) =>
    add(
      [...new Set(excerpts.flatMap(namesIn))].flatMap((name) => neighbours.callersOf(name)),
      share,
    );

  add(flawedCode(rows, files), SHARE.cited);
  const asked = add(requested, SHARE.cited);
  const cited = symbols.filter((symbol) => rows.some((row) => isCitedBy(symbol, row)));
  const citedCode = addSymbols(cited.filter(isCode), LONGEST.cited, SHARE.cited);
  const citedTests = addSymbols(cited.filter(isTestOrDocs), LONGEST.test, SHARE.citedTests);
  const helpers = addUsed([...citedCode, ...asked], SHARE.theirNeighbours);
  const callers = addCallers(citedCode, SHARE.theirNeighbours);
  const otherCode = addSymbols(symbols.filter(isCode), LONGEST.other);
  // A symbol that is too long for what is left still shows the lines that were cited.
  add(citedLines(rows, files).filter(({ file }) => roles.has(file.role)));
  const otherTests = addSymbols(symbols.filter(isTestOrDocs), LONGEST.test);
  addSymbols(symbols.filter(isCode), LONGEST.cited, SHARE.further);
  const further = addUsed([...otherCode, ...helpers], SHARE.further);
  addCallers([...otherCode, ...callers], SHARE.further);
  // A constant may be made of others.
  addUsed([...further.filter(({ places }) => places.length <= 3), ...citedTests, ...otherTests], SHARE.further);
  return { shown, roles, centre: [...citedCode, ...asked, ...otherCode, ...helpers] };
}
