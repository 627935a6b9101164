import type { DocumentSymbol, DocumentSymbolParams } from 'vscode-languageserver-protocol';
import type { ParsedFile } from '../../domain/symbol.ts';

/** LSP has no field for a docstring, so ours is an extension that other clients ignore. */
export interface OutlineSymbol extends DocumentSymbol {
  docstring: string | null;
  children: OutlineSymbol[];
}

/** A request of our own, for all that the parser knows about a file besides its symbols. */
export const SYNTAX_REQUEST = 'pr-agent/syntax';

/** A notification of our own: files in this language will come, so its grammar can be loaded now. */
export const PREPARE_NOTIFICATION = 'pr-agent/prepare';

export type PrepareParams = { languageId: string };

/** A document is parsed once, for its first request, so one that wants syntax facts must come first. */
export type SyntaxParams = DocumentSymbolParams & { withFacts?: boolean };

export type SyntaxReply = Omit<ParsedFile, 'symbols'>;

export type ParsedDocument = SyntaxReply & { symbols: OutlineSymbol[] };
