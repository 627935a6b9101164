import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { scripts } from '../../languages/typescript.ts';
import { hasErrors, readSymbols } from '../../lsp/read-reply.ts';
import type { ServerSpec } from '../../lsp/server-spec.ts';
import { flatten, nest } from '../../tree.ts';
import { buildVersion, packageManifest } from '../outline-server.ts';
import { findCalls } from './calls.ts';
import { refine } from './refine.ts';

// The server then parses the one file and nothing else: no library, no import, no type check.
const PROJECT = JSON.stringify({
  compilerOptions: {
    noLib: true,
    noResolve: true,
    noCheck: true,
    noEmit: true,
    allowJs: true,
    types: [],
    jsx: 'preserve',
  },
  files: scripts.map(({ files }) => `document${files[0]}`),
});

/** The native program itself: its `tsc` wrapper would cost a second Node process. */
function executable(): string {
  const platformPackage = `@typescript/typescript-${process.platform}-${process.arch}/package.json`;
  const manifest = createRequire(packageManifest('typescript')).resolve(platformPackage);
  return join(dirname(manifest), 'lib', process.platform === 'win32' ? 'tsc.exe' : 'tsc');
}

export const typescriptServer: ServerSpec = {
  name: 'typescript',
  builtIn: true,
  launch: () => ({
    command: [executable(), '--lsp', '--stdio'],
    // With so small a heap, Go's default would collect garbage after every few files.
    env: { PATH: '', GOGC: '300' },
    files: { 'tsconfig.json': PROJECT },
  }),
  keepOpen: true,
  // It would otherwise send about ten log messages for each file.
  initializationOptions: { logVerbosity: 0, disablePushDiagnostics: true },
  // Type acquisition would run `npm install` for whatever a file imports.
  settings: {
    disableAutomaticTypeAcquisition: true,
    tsserver: { automaticTypeAcquisition: { enabled: false } },
    suggestionActions: { enabled: false },
  },
  version: () => buildVersion('typescript'),
  async read(document) {
    const [reply, diagnostics] = await Promise.all([
      document.ask('textDocument/documentSymbol'),
      document.ask('textDocument/diagnostic'),
    ]);
    // The server files `Cart.prototype.total` under `Cart`, and a constructor's parameters beside it.
    const symbols = nest(flatten(readSymbols(reply, document)));
    const { calls, cutShort } = await findCalls(symbols, document);
    return { symbols: refine(symbols, calls, document), incomplete: hasErrors(diagnostics) || cutShort };
  },
};
