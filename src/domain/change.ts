import type { CodeSymbol, Range } from './symbol.ts';
import type { SyntaxFacts } from './syntax-facts.ts';

export type Role = 'code' | 'test' | 'docs' | 'config';

/** A run of changed lines without context. Lines count from 1; with a count of 0, `start` is the line before. */
export interface Hunk {
  baseStart: number;
  baseCount: number;
  headStart: number;
  headCount: number;
}

export interface FileVersion {
  path: string;
  /** Without line ends or a BOM. Empty unless the file's content is `text`. */
  lines: string[];
  /** Empty where no server reads the language. */
  symbols: CodeSymbol[];
  /** Only in the head, and only where the language has rules for them. */
  facts?: SyntaxFacts | undefined;
  /** Null where no grammar has read the file. */
  comments: Range[] | null;
}

/** A file of the head commit that is outside the diff. Past a limit it is not parsed, and has only its lines. */
export interface RelatedFile extends FileVersion {
  role: Role;
}

export interface ChangedSymbol {
  /** Qualified with dots, as `Cart.applyCoupon`. Null for changed lines outside any symbol. */
  name: string | null;
  kind: string | null;
  change: 'added' | 'modified' | 'removed' | 'moved' | 'renamed';
  /** Where a moved or renamed symbol was. */
  from?: { path: string; name: string };
  /** Usually the file's role, but a test inside a source file is `test`. */
  role: Role;
  /** `base` for a removed symbol. */
  side: 'head' | 'base';
  startLine: number;
  endLine: number;
  /** The changed lines that belong to this symbol and to none of its listed children: in head, and in base. */
  added: number[];
  removed: number[];
}

export interface ChangedFile {
  /** The path in head, or in base for a removed file. */
  path: string;
  status: 'added' | 'modified' | 'removed' | 'renamed';
  role: Role;
  content: 'text' | 'binary' | 'symlink' | 'submodule';
  language: string | null;
  base: FileVersion | null;
  head: FileVersion | null;
  hunks: Hunk[];
  symbols: ChangedSymbol[];
}

export interface Unread {
  path: string;
  cause: string;
}

/** What a head commit adds since its merge base. */
export interface Change {
  baseSha: string;
  headSha: string;
  /** Covers paths and changed lines but no line numbers, so a rebase keeps it. */
  filesHash: string;
  files: ChangedFile[];
  /** Changed lockfiles, generated and vendored files: known by name, and no evidence. */
  ignored: string[];
  /** Changed files that the settings exclude, known by name alone. Absent where nothing is excluded. */
  excluded?: string[];
  /** Changed files that were not analysed. */
  unread: Unread[];
  /** A failure, not a stated limit, left something unread or without symbols. Such a result is never reused. */
  degraded: boolean;
  /** Every path in the head commit. */
  treePaths: string[];
  /** Files that define what the change uses, or use what it adds. Absent until they are gathered. */
  related?: RelatedFile[];
}
