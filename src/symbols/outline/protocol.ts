import type { DocumentSymbol } from 'vscode-languageserver-protocol';
import type { ParsedFile } from '../../domain/symbol.ts';

/** LSP has no field for a docstring, so ours is an extension that other clients ignore. */
export interface OutlineSymbol extends DocumentSymbol {
  docstring: string | null;
  children: OutlineSymbol[];
}

/** A request of our own, for all that the parser knows about a file besides its symbols. */
export const SYNTAX_REQUEST = 'pr-agent/syntax';

export type SyntaxReply = Omit<ParsedFile, 'symbols'>;

export type ParsedDocument = SyntaxReply & { symbols: OutlineSymbol[] };
