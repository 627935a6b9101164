import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { readSymbols } from '../lsp/read-reply.ts';
import type { ServerSpec } from '../lsp/server-spec.ts';
import { SYNTAX_REQUEST, type SyntaxReply } from '../outline/protocol.ts';
import { packageFile } from '../package-file.ts';

const entry = () => packageFile('dist', 'outline-server.js');

const packageManifest = (name: string): string => createRequire(import.meta.url).resolve(`${name}/package.json`);

/** Changes with each release of ours, each change to the outline code, and each release of the named package. */
function buildVersion(dependency?: string): string {
  const hash = createHash('sha256');
  // The bundle names its chunks by their content, so its entry stands for all of it.
  for (const file of [packageFile('package.json'), entry(), ...(dependency ? [packageManifest(dependency)] : [])]) {
    hash.update(readFileSync(file));
  }
  return hash.digest('hex').slice(0, 16);
}

export const outlineServer: ServerSpec = {
  name: 'outline',
  builtIn: true,
  launch: () => ({ command: [process.execPath, entry()], env: {} }),
  version: ({ reader }) =>
    buildVersion(typeof reader === 'object' ? reader.wasm.match(/^(?:@[^/]+\/)?[^/]+/)?.[0] : undefined),
  async read(document) {
    const [symbols, syntax] = await Promise.all([
      document.ask('textDocument/documentSymbol'),
      document.ask(SYNTAX_REQUEST),
    ]);
    return { ...(syntax as SyntaxReply), symbols: readSymbols(symbols, document) };
  },
};
