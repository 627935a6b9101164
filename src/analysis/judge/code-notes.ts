import type { Change } from '../../domain/change.ts';
import { factsBetween, ofKind } from '../code/file-facts.ts';
import { lastName } from '../code/syntax.ts';
import { type CodeChoice, changedSymbolsIn, type SymbolInFile } from './choose-code.ts';
import { type DiffFile, isSecretFile } from './diff-lines.ts';
import { changedPlaces } from './excerpts.ts';
import type { Neighbours } from './neighbours.ts';

const MOST_NAMES = 40;
const USABLE_KINDS = new Set(['function', 'method', 'constant', 'variable', 'class']);

const quoted = (text: string) => JSON.stringify(text.slice(0, 200));
const nameOf = ({ file, symbol }: SymbolInFile) =>
  (symbol.name ? `${quoted(symbol.name)} in ` : '') + quoted(file.path);

function listed(heading: string, names: readonly string[]): string[] {
  const distinct = [...new Set(names)];
  const more = distinct.length > MOST_NAMES ? [`and ${distinct.length - MOST_NAMES} more`] : [];
  return distinct.length > 0 ? [`${heading}: ${[...distinct.slice(0, MOST_NAMES), ...more].join(', ')}.`] : [];
}

/** New code can be used only by changed lines, so the change alone shows that nothing uses it. */
function isUnused({ file, symbol }: SymbolInFile, neighbours: Neighbours): boolean {
  if (symbol.change !== 'added' || symbol.role !== 'code' || !USABLE_KINDS.has(symbol.kind ?? '')) return false;
  const name = lastName(symbol.name ?? '');
  const isPlainName = /^[\w$]+$/.test(name) && !/^__\w+__$/.test(name);
  const facts = file.head ? ofKind(factsBetween(file.head, symbol.startLine, symbol.endLine), 'function', 'class') : [];
  const declared = facts.find(({ node }) => node.name === name)?.node;
  // A framework reaches these without their names.
  if (declared?.decorators?.length || declared?.modifiers?.includes('override')) return false;
  return isPlainName && neighbours.usesOf(name).every(({ file }) => file.role === 'test');
}

/** Tells what is absent from what is merely not shown. `whole` says that no changed line that counts is left out. */
export function notesOnCode(
  { shown, roles }: CodeChoice,
  { change, files, neighbours }: { change: Change; files: ReadonlyMap<string, DiffFile>; neighbours: Neighbours },
): { notes: string[]; whole: boolean } {
  const symbols = changedSymbolsIn(files);
  const hidden = new Set(
    symbols.filter(({ file, symbol }) => !shown.has({ file, places: changedPlaces(file, symbol) })),
  );
  const left = [...hidden].filter(({ symbol }) => roles.has(symbol.role));
  const offTopic = [...hidden].filter(({ symbol }) => !roles.has(symbol.role));
  const withheld = [...change.files.filter(isSecretFile), ...change.unread].map(({ path }) => quoted(path));
  const lineless = change.files.filter((file) => file.hunks.length === 0 && !isSecretFile(file));
  const unused = symbols.filter((each) => !hidden.has(each) && isUnused(each, neighbours));
  const whole = left.length === 0 && withheld.length === 0;
  const notes = [
    ...(whole ? ['Every changed line of code and settings is shown. Unchanged code is shown only in part.'] : []),
    ...listed('Changed, but not shown for lack of room', left.map(nameOf)),
    ...listed(
      'Changed tests and documentation that are not shown',
      offTopic.map(({ file }) => quoted(file.path)),
    ),
    ...listed('Changed, but never to be shown', withheld),
    ...listed(
      'Changed files with no lines to show',
      lineless.map(({ path, status }) => `${quoted(path)} (${status})`),
    ),
    ...listed('New, and no code but tests uses them by name', unused.map(nameOf)),
  ];
  return { notes, whole: whole && lineless.length === 0 };
}
