import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import * as esbuild from 'esbuild';
import { build } from '../../scripts/build.js';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

const PARTS = [
  'analysis/locate/locate',
  'analysis/verify',
  'analysis/locate/weigh/support',
  'analysis/locate/weigh/weights',
  'adapters/git/local',
  'jobs/gather/gather-change',
  'jobs/gather/model-verdicts',
  'cli/config/load-config',
  'cli/wiring/model',
  'domain/criteria',
  'symbols/service',
  'tickets/read',
];

/** The product's own functions, compiled from `src/`, so that hundreds of cases run in one process. */
export async function loadProduct() {
  await build();
  const outfile = join(ROOT, '.cache/accuracy/product.js');
  await esbuild.build({
    stdin: { contents: PARTS.map((part) => `export * from './src/${part}.ts';`).join('\n'), resolveDir: ROOT },
    outfile,
    bundle: true,
    format: 'esm',
    platform: 'node',
    packages: 'external',
  });
  return import(pathToFileURL(outfile).href);
}
