import type { Change, ChangedFile, FileVersion, Role } from '../../domain/change.ts';
import { withoutComments } from '../text/comments.ts';
import { holdsSecrets, maskSecrets } from './secrets.ts';

/** Longer lines are data or minified code. */
const LINE_WIDTH = 1000;

export interface DiffLine {
  mark: '+' | '-' | ' ';
  /** In base for a removed line, otherwise in head. The model never sees it, so a rebase changes no request. */
  line: number;
  /** Without comments and secrets, and so perhaps empty. */
  text: string;
}

/** A whole file as one diff. A file outside the change has only unchanged lines. */
export interface DiffFile extends Pick<ChangedFile, 'path' | 'role' | 'base' | 'head' | 'symbols'> {
  status: ChangedFile['status'] | 'unchanged';
  lines: DiffLine[];
  /** Where each line of head and of base stands in `lines`, by its number. */
  places: Record<'head' | 'base', number[]>;
}

function printable(version: FileVersion | null, role: Role): string[] {
  return (version ? withoutComments(version) : []).map((line) => {
    const cut = line.length > LINE_WIDTH ? `${line.slice(0, LINE_WIDTH)} …` : line;
    // No character may start a new line of the request.
    const plain = cut.replaceAll('\t', '  ').replace(/[\p{Cc}\p{Zl}\p{Zp}]/gu, ' ');
    return maskSecrets(plain, role === 'config').trimEnd();
  });
}

function diffFileOf(file: Omit<DiffFile, 'lines' | 'places'>, hunks: ChangedFile['hunks']): DiffFile {
  const text = { base: printable(file.base, file.role), head: printable(file.head, file.role) };
  const lines: DiffLine[] = [];
  const places: DiffFile['places'] = { head: [], base: [] };
  const add = (mark: DiffLine['mark'], from: number, until: number): void => {
    const side = mark === '-' ? 'base' : 'head';
    for (let line = from; line < until; line++)
      places[side][line] = lines.push({ mark, line, text: text[side][line - 1] ?? '' }) - 1;
  };
  let next = 1;
  for (const { baseStart, baseCount, headStart, headCount } of hunks) {
    const start = headCount > 0 ? headStart : headStart + 1;
    add(' ', next, start);
    add('-', baseStart, baseStart + baseCount);
    next = start + headCount;
    add('+', start, next);
  }
  add(' ', next, text.head.length + 1);
  return { ...file, lines, places };
}

export const isSecretFile = ({ base, head }: Pick<ChangedFile, 'base' | 'head'>): boolean =>
  [base, head].some((version) => version && holdsSecrets(version));

/** Every file that a model may see, by its path. All that is sent comes from these, so none holds secrets. */
export function sendableFiles({ files, related = [] }: Change): Map<string, DiffFile> {
  const outside = related.map((head) => {
    return { path: head.path, role: head.role, status: 'unchanged' as const, base: null, head, symbols: [], hunks: [] };
  });
  const sendable = [...files.filter(({ content }) => content === 'text'), ...outside].filter(
    (file) => !isSecretFile(file),
  );
  return new Map(sendable.map((file) => [file.path, diffFileOf(file, file.hunks)]));
}
