import type { Outline } from '../../domain/symbol.ts';
import type { Language } from '../languages/language.ts';
import type { SourceText } from '../source-text.ts';
import type { Launch } from './server-process.ts';

export type Reading = Pick<Outline, 'symbols' | 'incomplete'>;

export interface OpenDocument {
  language: Language;
  source: SourceText;
  /** The unit in which the server counts characters. */
  encoding: string;
  /** Sends a request about this document. */
  ask(method: string): Promise<unknown>;
}

/** How to start one kind of server, and how to get symbols from it. */
export interface ServerSpec {
  name: string;
  launch(): Launch;
  /** The built-in server keeps no state, so it is ended without ceremony and its version is known without starting it. */
  builtIn: boolean;
  /** What can be known of the server's version from its files. */
  version(language: Language): string;
  read(document: OpenDocument): Promise<Reading>;
}
