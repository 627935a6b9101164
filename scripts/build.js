import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import * as esbuild from 'esbuild';

const root = fileURLToPath(new URL('..', import.meta.url));

const ENTRIES = { cli: 'src/cli/main.ts', 'outline-server': 'src/symbols/outline/main.ts' };

// Everything else is bundled, because resolving hundreds of small modules is most of a cold start.
// These are native, read their own files, or serve only the long-running commands.
const EXTERNAL = [
  '@anthropic-ai/sdk',
  '@modelcontextprotocol/*',
  'bottleneck',
  'bullmq',
  'ioredis',
  'libsql',
  'openai',
  'pino',
  'probot',
  'prom-client',
  'web-tree-sitter',
];

export async function build() {
  rmSync(join(root, 'dist'), { recursive: true, force: true });
  await esbuild.build({
    absWorkingDir: root,
    entryPoints: Object.fromEntries(Object.entries(ENTRIES).filter(([, file]) => existsSync(join(root, file)))),
    outdir: 'dist',
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    external: EXTERNAL,
    // Bundled CommonJS packages still call require() for Node's own modules.
    banner: {
      js: "import { createRequire as __require_from } from 'node:module'; const require = __require_from(import.meta.url);",
    },
    logLevel: 'warning',
  });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await build();
