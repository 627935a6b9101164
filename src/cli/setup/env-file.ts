import { accessSync, constants, existsSync, realpathSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { readTextFile } from '../config/read-file.ts';

/** Follows a link, so that the file behind it is the one replaced. */
const targetOf = (path: string): string => (existsSync(path) ? realpathSync(path) : resolve(path));

export function canSave(path: string): boolean {
  try {
    accessSync(dirname(targetOf(path)), constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

/** Adds one-line values in place of their empty lines, keeps the rest, and leaves the file to its owner alone. */
export function saveVariables(path: string, values: Record<string, string>): void {
  const target = targetOf(path);
  const before = existsSync(target) ? readTextFile(target, 'the environment file').trimEnd().split('\n') : [];
  const missing = new Map(Object.entries(values));
  const lines = before.map((line) => {
    const [, prefix = '', name = ''] = /^(export )?(\w+)=(?:""|'')?$/.exec(line.trim()) ?? [];
    const value = values[name];
    missing.delete(name);
    return value === undefined ? line : `${prefix}${name}=${value}`;
  });
  const text = [...lines, ...[...missing].map(([name, value]) => `${name}=${value}`), ''].join('\n');
  const draft = `${target}.${process.pid}`;
  try {
    writeFileSync(draft, text, { mode: 0o600, flag: 'wx', flush: true });
    renameSync(draft, target);
  } finally {
    rmSync(draft, { force: true });
  }
}
