import { fileURLToPath } from 'node:url';
import * as esbuild from 'esbuild';
import { build } from '../../scripts/build.js';

/** Node 20 cannot import TypeScript, so the service is bundled first, as the build does it. */
export async function loadService() {
  await build();
  const bundle = new URL('../../.cache/bench/symbol-service.js', import.meta.url);
  await esbuild.build({
    entryPoints: [fileURLToPath(new URL('../../src/symbols/service.ts', import.meta.url))],
    outfile: fileURLToPath(bundle),
    bundle: true,
    packages: 'external',
    format: 'esm',
    platform: 'node',
  });
  // Its process would stay, and count in the memory that we measure.
  await esbuild.stop();
  return (await import(bundle.href)).createSymbolService;
}
