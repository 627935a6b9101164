import type { SyntaxFacts } from './syntax-facts.ts';

/** As in LSP: from 0, in UTF-16 units. */
export interface Position {
  line: number;
  character: number;
}

export interface Range {
  start: Position;
  end: Position;
}

export interface CodeSymbol {
  /** A test is named by its title. */
  name: string;
  /** LSP's SymbolKind name in lower case. */
  kind: string;
  /** The signature. */
  detail: string | null;
  docstring: string | null;
  range: Range;
  selection_range: Range;
  children: CodeSymbol[];
}

/** What a language server knows about a file's text. */
export interface ParsedFile {
  /** The file has syntax errors, so symbols may be absent or misplaced. */
  incomplete: boolean;
  symbols: CodeSymbol[];
  /** Absent where the language has no rules for them, or they were not asked for. */
  facts?: SyntaxFacts | undefined;
  /** Comments and docstrings, in source order. Null where no grammar reads the language. */
  comments: Range[] | null;
}

export interface Outline extends ParsedFile {
  language: string;
  source: 'lsp' | 'cache';
}

export interface OutlineRequest {
  /** Any stable name. Warm servers are kept apart by it. */
  repository: string;
  path: string;
  text: string;
  useCache?: boolean;
  /** Syntax facts take about as long as the rest together, so pass false where they are not needed. */
  withFacts?: boolean;
}

export interface SymbolSource {
  /** The language of a path, or null where no server reads it. */
  languageOf(path: string): string | null;
  /** Starts the servers for these paths without waiting, so that they come up while git works. */
  warm(repository: string, paths: readonly string[]): void;
  /** Safe to call for many files at once. Rejects with a ServiceError, and never stands in an empty list. */
  outline(request: OutlineRequest): Promise<Outline>;
  close(): Promise<void>;
}
