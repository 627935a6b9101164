import { createMessageConnection, StreamMessageReader } from 'vscode-jsonrpc/node';
import type {
  DidCloseTextDocumentParams,
  DidOpenTextDocumentParams,
  DocumentSymbolParams,
  InitializeResult,
  TextDocumentItem,
} from 'vscode-languageserver-protocol';
import { LANGUAGES, languageId } from '../languages/index.ts';
import { BatchingWriter } from '../lsp/message-writer.ts';
import {
  type ParsedDocument,
  PREPARE_NOTIFICATION,
  type PrepareParams,
  SYNTAX_REQUEST,
  type SyntaxParams,
  type SyntaxReply,
} from './protocol.ts';
import { readDocument, startRuntime } from './read-document.ts';

const documents = new Map<string, TextDocumentItem & { parsed?: Promise<ParsedDocument> }>();

const languageWith = (id: string | undefined) => LANGUAGES.find((language) => languageId(language) === id);

function read({ textDocument: { uri }, withFacts = false }: SyntaxParams): Promise<ParsedDocument> {
  const document = documents.get(uri);
  const language = languageWith(document?.languageId);
  if (!document || !language) throw new Error(`${uri} is not open in a known language`);
  document.parsed ??= readDocument(language, document.text, withFacts);
  return document.parsed;
}

const connection = createMessageConnection(new StreamMessageReader(process.stdin), new BatchingWriter(process.stdout));

connection.onRequest('initialize', async (): Promise<InitializeResult> => {
  await startRuntime();
  return {
    serverInfo: { name: 'outline' },
    capabilities: {
      textDocumentSync: { openClose: true },
      documentSymbolProvider: true,
    },
  };
});
connection.onNotification(PREPARE_NOTIFICATION, (params: PrepareParams) => {
  const language = languageWith(params.languageId);
  // V8 compiles a parser as it first runs. The first real file meets any failure again, and reports it.
  if (language) readDocument(language, 'word', true).catch(() => {});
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
connection.onRequest(SYNTAX_REQUEST, async (params: SyntaxParams): Promise<SyntaxReply> => {
  const { symbols: _, ...syntax } = await read(params);
  return syntax;
});
connection.onRequest('shutdown', () => null);
connection.onNotification('exit', () => process.exit(0));
connection.onClose(() => process.exit(0));
connection.listen();
