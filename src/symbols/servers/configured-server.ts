import { statSync } from 'node:fs';
import { basename, delimiter, join, resolve } from 'node:path';
import type { CodeSymbol } from '../../domain/symbol.ts';
import { docComment } from '../doc-comment.ts';
import { isCallable, isData } from '../kinds.ts';
import { readSymbols } from '../lsp/read-reply.ts';
import type { OpenDocument, ServerSpec } from '../lsp/server-spec.ts';
import { rangeContains } from '../positions.ts';
import { signatureFromText } from '../signature.ts';

/** Drops locals and parameters, and takes from the text what LSP does not carry. */
function describe(symbols: CodeSymbol[], document: OpenDocument, parent: CodeSymbol | null): CodeSymbol[] {
  const { source, language } = document;
  let code = parent && isCallable(parent.kind) ? parent.range : null;
  return symbols.flatMap((symbol) => {
    // In a flat reply, a function's locals follow it as its siblings.
    const local = code !== null && rangeContains(code, symbol.range);
    if (!symbol.name || (local && (isData(symbol.kind) || symbol.kind === 'typeparameter'))) return [];
    if (!local && isCallable(symbol.kind)) code = symbol.range;
    return {
      ...symbol,
      detail: symbol.detail ?? signatureFromText(source.getText(symbol.range)),
      docstring: docComment(source, symbol.range.start, language.comments),
      children: describe(symbol.children, document, symbol),
    };
  });
}

function fileStamp(path: string): string {
  try {
    const { size, mtimeMs } = statSync(path);
    return `${path}:${size}:${mtimeMs}`;
  } catch {
    return '';
  }
}

/** Any LSP server that the operator names. */
export function configuredServer([given = '', ...args]: string[]): ServerSpec {
  const onPath = basename(given) === given;
  const program = onPath ? given : resolve(given);
  const PATH = process.env.PATH ?? '';
  const places = onPath ? PATH.split(delimiter).map((folder) => join(folder, program)) : [program];
  return {
    name: basename(program),
    builtIn: false,
    // A file's imports must not make Go's tools download anything.
    launch: () => ({ command: [program, ...args], env: { PATH, GOPROXY: 'off', GOTOOLCHAIN: 'local' } }),
    // Not every server states a version, but an upgrade changes its program or the script that it is given.
    version: () =>
      JSON.stringify([
        program,
        args,
        places.map(fileStamp).find(Boolean),
        args.filter((arg) => /\.\w+$/.test(arg)).map(fileStamp),
      ]),
    async read(document) {
      const symbols = readSymbols(await document.ask('textDocument/documentSymbol'), document);
      return { symbols: describe(symbols, document, null), incomplete: false, comments: null };
    },
  };
}
