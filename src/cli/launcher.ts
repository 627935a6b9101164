// The first code of the command and of the outline server. Node 20 keeps no compiled code between runs, and compiling
// is a third of a short run, so this loads the bundle's chunks with the bytecode that the build made for them.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';

/** The build fills this in. */
declare const FIRST_CHUNK: string;

const chunks = new Map<string, { exports: unknown }>();

function load(name: string): unknown {
  if (!name.startsWith('./') || !name.endsWith('.chunk')) return require(name);
  let chunk = chunks.get(name);
  if (!chunk) {
    chunk = { exports: {} };
    chunks.set(name, chunk);
    const filename = join(__dirname, name);
    // V8 refuses bytecode from another version or other flags, and then compiles the source.
    const cachedData = existsSync(`${filename}.v8`) ? readFileSync(`${filename}.v8`) : undefined;
    const run = new Script(readFileSync(filename, 'utf8'), { filename, cachedData }).runInThisContext();
    run(chunk, load, require('node:url').pathToFileURL(filename).href);
  }
  return chunk.exports;
}

load(FIRST_CHUNK);
