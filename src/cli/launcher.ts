// The first code of the command and of the outline server. Node 20 keeps no compiled code between runs, so this loads
// the bundle's chunks with the bytecode that the build made for them.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { cachedDataVersionTag } from 'node:v8';
import { Script } from 'node:vm';

/** The build fills this in. */
declare const FIRST_CHUNK: string;

/** Bytecode from another kind of machine may crash V8. scripts/chunks.js names the files in the same way. */
const ENGINE = [process.version, process.platform, process.arch, cachedDataVersionTag()].join('-');

const chunks = new Map<string, { exports: unknown }>();

function compile(filename: string): Script {
  const bytecode = `${filename}.${ENGINE}.v8`;
  const cachedData = existsSync(bytecode) ? readFileSync(bytecode) : undefined;
  return new Script(readFileSync(filename, 'utf8'), { filename, cachedData });
}

function load(name: string): unknown {
  if (!name.startsWith('./') || !name.endsWith('.chunk')) return require(name);
  let chunk = chunks.get(name);
  if (!chunk) {
    const filename = join(__dirname, name);
    const run = compile(filename).runInThisContext();
    chunk = { exports: {} };
    chunks.set(name, chunk);
    run(chunk, load, pathToFileURL(filename).href);
  }
  return chunk.exports;
}

load(FIRST_CHUNK);
