import { createMessageConnection } from 'vscode-jsonrpc/node';
import type {
  DidCloseTextDocumentParams,
  DidOpenTextDocumentParams,
  DocumentSymbolParams,
  FullDocumentDiagnosticReport,
  InitializeResult,
  TextDocumentItem,
} from 'vscode-languageserver-protocol';
import { LANGUAGES, languageId } from '../languages/index.ts';
import type { Found } from './found.ts';
import { readDocument, startRuntime } from './read-document.ts';

const documents = new Map<string, TextDocumentItem & { found?: Promise<Found> }>();

function read({ textDocument: { uri } }: DocumentSymbolParams): Promise<Found> {
  const document = documents.get(uri);
  const language = LANGUAGES.find((candidate) => languageId(candidate) === document?.languageId);
  if (!document || !language) throw new Error(`${uri} is not open in a known language`);
  document.found ??= readDocument(language, document.text);
  return document.found;
}

const connection = createMessageConnection(process.stdin, process.stdout);

connection.onRequest('initialize', async (): Promise<InitializeResult> => {
  await startRuntime();
  return {
    serverInfo: { name: 'outline' },
    capabilities: {
      textDocumentSync: { openClose: true },
      documentSymbolProvider: true,
      diagnosticProvider: { interFileDependencies: false, workspaceDiagnostics: false },
    },
  };
});
connection.onNotification('textDocument/didOpen', ({ textDocument }: DidOpenTextDocumentParams) => {
  documents.set(textDocument.uri, textDocument);
});
connection.onNotification('textDocument/didClose', ({ textDocument }: DidCloseTextDocumentParams) => {
  documents.delete(textDocument.uri);
});
connection.onRequest(
  'textDocument/documentSymbol',
  async (params: DocumentSymbolParams) => (await read(params)).symbols,
);
connection.onRequest(
  'textDocument/diagnostic',
  async (params: DocumentSymbolParams): Promise<FullDocumentDiagnosticReport> => {
    const start = { line: 0, character: 0 };
    const error = { range: { start, end: start }, severity: 1 as const, message: 'The file has a syntax error.' };
    return { kind: 'full', items: (await read(params)).syntaxError ? [error] : [] };
  },
);
connection.onRequest('shutdown', () => null);
connection.onNotification('exit', () => process.exit(0));
connection.onClose(() => process.exit(0));
connection.listen();
