// Turns esbuild's ES modules into the scripts that src/cli/launcher.ts loads. Only a script can start from bytecode.
import { basename } from 'node:path';
import { cachedDataVersionTag, setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';
import * as esbuild from 'esbuild';

/** What a person or a coding agent waits for. A service's start gains too little for the bytecode's weight. */
const QUICK_TO_START =
  /^src\/(cli\/(main|wiring\/\w+|commands\/(verify|analyze|symbols|changed-symbols))|jobs\/(verify-local|gather\/local-tickets)|state\/sqlite\/backend|symbols\/outline\/[\w-]+)\.ts$/;

const ENGINE = [process.version, process.platform, process.arch, cachedDataVersionTag()].join('-');

/** The names of those modules' chunks, and of all that they need in order to load. */
function quickChunks({ outputs }) {
  const paths = new Set(Object.keys(outputs).filter((path) => QUICK_TO_START.test(outputs[path].entryPoint ?? '')));
  for (const path of paths)
    for (const each of outputs[path].imports)
      if (each.kind === 'import-statement' && !each.external) paths.add(each.path);
  return new Set([...paths].map((path) => basename(path)));
}

async function asScript(module) {
  const { code } = await esbuild.transform(module, {
    format: 'cjs',
    platform: 'node',
    supported: { 'dynamic-import': false },
    define: { 'import.meta.url': '__url' },
    // Names stay, for stack traces.
    minifyWhitespace: true,
    lineLimit: 500,
  });
  return `(function (module, require, __url) {'use strict';${code}})`;
}

/** With every function compiled, where V8 would leave each until its first call. */
function bytecodeOf(source, filename) {
  setFlagsFromString('--no-lazy');
  const script = new Script(source, { filename });
  // Bytecode records the flags, and they must be those of the process that loads it.
  setFlagsFromString('--lazy');
  return script.createCachedData();
}

export async function chunkFiles({ outputFiles, metafile }) {
  const quick = quickChunks(metafile);
  const files = outputFiles.map(async ({ path, text, contents }) => {
    if (!path.endsWith('.chunk')) return [{ path, contents }];
    const script = { path, contents: await asScript(text) };
    return quick.has(basename(path))
      ? [{ path: `${path}.${ENGINE}.v8`, contents: bytecodeOf(script.contents, basename(path)) }, script]
      : [script];
  });
  return (await Promise.all(files)).flat();
}
