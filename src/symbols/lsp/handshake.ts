import { ErrorCodes, type MessageConnection, ResponseError } from 'vscode-jsonrpc/node';
import type {
  ConfigurationParams,
  InitializeParams,
  SymbolKind,
  WorkspaceFolder,
} from 'vscode-languageserver-protocol';
import { KIND_NUMBERS } from '../kinds.ts';

export function initializeParams(workspace: WorkspaceFolder): InitializeParams {
  return {
    processId: process.pid,
    clientInfo: { name: 'pr-agent' },
    rootUri: workspace.uri,
    workspaceFolders: [workspace],
    capabilities: {
      general: { positionEncodings: ['utf-16'] },
      workspace: { configuration: true, workspaceFolders: true },
      textDocument: {
        documentSymbol: {
          hierarchicalDocumentSymbolSupport: true,
          symbolKind: { valueSet: KIND_NUMBERS as SymbolKind[] },
        },
      },
    },
  };
}

/** Some servers hang until each of their own requests is answered. */
export function answerRequests(connection: MessageConnection, workspace: WorkspaceFolder): void {
  connection.onRequest((method, params) => {
    switch (method) {
      case 'workspace/configuration':
        return (params as ConfigurationParams).items.map(() => ({}));
      case 'workspace/workspaceFolders':
        return [workspace];
      case 'workspace/applyEdit':
        return { applied: false };
      case 'client/registerCapability':
      case 'client/unregisterCapability':
      case 'window/workDoneProgress/create':
      case 'window/showMessageRequest':
        return null;
      default:
        return new ResponseError(ErrorCodes.MethodNotFound, `Unhandled method ${method}`);
    }
  });
}
