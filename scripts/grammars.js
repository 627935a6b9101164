// The grammar packages weigh over 200 MB, so they are dev dependencies, and the build takes the files that we use.
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import * as esbuild from 'esbuild';

const { resolve } = createRequire(import.meta.url);

/** Node 20 cannot import TypeScript, so the list of languages is bundled first. */
async function listGrammars(root) {
  const entryPoints = [join(root, 'src/symbols/languages/index.ts')];
  const { outputFiles } = await esbuild.build({
    entryPoints,
    bundle: true,
    format: 'esm',
    platform: 'node',
    write: false,
  });
  const { LANGUAGES } = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
  const grammars = LANGUAGES.map(({ reader }) => reader).filter((reader) => reader.wasm);
  return [...new Map(grammars.map((grammar) => [grammar.wasm, grammar])).values()];
}

function notices(grammars, root) {
  const read = (...path) => readFileSync(join(root, ...path), 'utf8');
  const credits = grammars.map(({ wasm, licence }) => {
    const [name] = wasm.match(/^(?:@[^/]+\/)?[^/]+/);
    const { version } = JSON.parse(read('node_modules', name, 'package.json'));
    return `${basename(wasm)}, from ${name} ${version}\n${licence}`;
  });
  // The packs hold no licence files for their grammars, so the two standard texts come from files at hand.
  const mit = read('LICENSE').replace(/^Copyright.*\s+/m, '');
  return [...credits, mit, read('node_modules/typescript/LICENSE')].join('\n\n');
}

/** The files to put in `dist`: each language's grammar, compressed to a tenth, and their licences. */
export async function grammarFiles(root, dist) {
  const grammars = await listGrammars(root);
  const licences = { path: join(dist, 'grammar-licences.txt'), contents: notices(grammars, root) };
  // Compressing takes a second. The licences name each grammar and its version, so they tell whether it is needed.
  const unchanged = existsSync(licences.path) && readFileSync(licences.path, 'utf8') === licences.contents;
  const files = grammars.map(({ wasm }) => {
    const path = join(dist, `${basename(wasm)}.gz`);
    return {
      path,
      contents: unchanged && existsSync(path) ? readFileSync(path) : gzipSync(readFileSync(resolve(wasm))),
    };
  });
  return [...files, licences];
}
