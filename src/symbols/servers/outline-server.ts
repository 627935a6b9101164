import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { readSymbols } from '../lsp/read-reply.ts';
import type { ServerSpec } from '../lsp/server-spec.ts';
import { SYNTAX_REQUEST, type SyntaxReply } from '../outline/protocol.ts';
import { packageFile } from '../package-file.ts';

const entry = () => packageFile('dist', 'outline-server.cjs');

/** Changes with each release of ours, each change to the outline code, and each release of a grammar's package. */
function buildVersion(): string {
  const hash = createHash('sha256');
  // The bundle names its chunks by their content, so its entry stands for all of it.
  for (const file of [packageFile('package.json'), entry(), packageFile('dist', 'grammar-licences.txt')])
    hash.update(readFileSync(file));
  return hash.digest('hex').slice(0, 16);
}

export const outlineServer: ServerSpec = {
  name: 'outline',
  builtIn: true,
  // Node's four helper threads would each hold memory, and all compile at once on cores that the caller needs.
  launch: () => ({ command: [process.execPath, '--v8-pool-size=1', entry()], env: {} }),
  version: buildVersion,
  async read(document) {
    const [syntax, symbols] = await Promise.all([
      document.ask(SYNTAX_REQUEST, { withFacts: document.withFacts }),
      document.ask('textDocument/documentSymbol'),
    ]);
    return { ...(syntax as SyntaxReply), symbols: readSymbols(symbols, document) };
  },
};
