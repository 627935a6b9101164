import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { createSymbolService } from '../../src/symbols/service.ts';
import { removeRepositories, temporaryFolder } from '../support/git-repository.js';

const services = [];

/** A service with its own data folder, which records its warnings and failures. */
export function openService(options = {}) {
  const [warnings, faults] = [[], []];
  const dataDir = options.dataDir ?? temporaryFolder();
  const log = {
    debug() {},
    info() {},
    warn: (_, line) => warnings.push(line),
    error: (_, line) => warnings.push(line),
  };
  const service = createSymbolService({ dataDir, log, onError: ({ kind }) => faults.push(kind), ...options });
  services.push(service);
  const read = (path, text, rest) => service.outline({ repository: 'shop', path, text, ...rest });
  return { ...service, read, warnings, faults, dataDir };
}

export async function cleanUp() {
  await Promise.all(services.splice(0).map((service) => service.close()));
  removeRepositories();
}

/** One line for each symbol, indented by its depth. */
export function sketch(symbols, indent = '') {
  return symbols.flatMap(({ kind, name, children }) => [
    `${indent}${kind} ${name}`,
    ...sketch(children, `${indent}  `),
  ]);
}

export const names = ({ symbols }) => symbols.map(({ name }) => name);

/** Counts as LSP does, without any code of the product. */
export function textAt(text, { start, end }) {
  const lines = text.split('\n').slice(start.line, end.line + 1);
  lines.push(lines.pop().slice(0, end.character));
  return lines.join('\n').slice(start.character);
}

/** The operator's server of `fake-server.js`. Its behaviour can be changed while it runs. */
export function fakeServer(behaviour = {}) {
  const folder = temporaryFolder();
  const behave = (next) => writeFileSync(join(folder, 'behaviour'), JSON.stringify(next));
  behave(behaviour);
  const events = (name) => {
    const lines = existsSync(join(folder, 'events')) ? readFileSync(join(folder, 'events'), 'utf8').split('\n') : [];
    return lines.flatMap((line) => (line ? JSON.parse(line) : [])).filter(({ event }) => event === name);
  };
  const script = fileURLToPath(new URL('fake-server.js', import.meta.url));
  return {
    command: [process.execPath, script, folder],
    behave,
    events,
    pids: () => events('start').map(({ pid }) => pid),
  };
}

/** Living processes. One that has ended but is not yet reaped does not count. */
function processes() {
  const rows = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,stat='], { encoding: 'utf8' }).trim().split('\n');
  return rows
    .map((row) => row.trim().split(/\s+/))
    .filter(([, , state]) => !state.startsWith('Z'))
    .map(([pid, parent]) => ({ pid: Number(pid), parent: Number(parent) }));
}

export function living(pids) {
  const all = processes();
  return pids.filter((pid) => all.some((each) => each.pid === pid));
}

export function descendantsOf(pid, all = processes()) {
  return all.filter(({ parent }) => parent === pid).flatMap((child) => [child.pid, ...descendantsOf(child.pid, all)]);
}
