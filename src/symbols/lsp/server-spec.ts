import type { TextDocument } from 'vscode-languageserver-textdocument';
import type { ParsedFile } from '../../domain/symbol.ts';
import type { Language } from '../languages/language.ts';
import type { Launch } from './server-process.ts';

export interface OpenDocument {
  language: Language;
  source: TextDocument;
  /** The unit in which the server counts characters. */
  encoding: string;
  withFacts: boolean;
  /** Sends a request about this document. */
  ask(method: string, params?: object): Promise<unknown>;
}

/** How to start one kind of server, and how to get symbols from it. */
export interface ServerSpec {
  name: string;
  launch(): Launch;
  /** The built-in server keeps no state, so it is ended without ceremony and its version is known without starting it. */
  builtIn: boolean;
  /** What can be known of the server's version from its files. */
  version(): string;
  read(document: OpenDocument): Promise<ParsedFile>;
}
