import type { DocumentSymbol } from 'vscode-languageserver-protocol';

/** LSP has no field for a docstring, so ours is an extension that other clients ignore. */
export interface FoundSymbol extends DocumentSymbol {
  docstring: string | null;
  children: FoundSymbol[];
}

export interface Found {
  symbols: FoundSymbol[];
  syntaxError: boolean;
}
