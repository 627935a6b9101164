import { readFileSync } from 'node:fs';
import { join } from 'node:path';

const packagesIn = (path) => JSON.parse(readFileSync(path, 'utf8')).packages;

/** Whether node_modules holds what the lock file asks for. npm writes its own list last, so a broken-off install has none. */
export function isInstalled(root) {
  const wanted = Object.entries(packagesIn(join(root, 'package-lock.json')));
  let present;
  try {
    present = packagesIn(join(root, 'node_modules', '.package-lock.json'));
  } catch {
    return false;
  }
  return wanted.every(([path, { version, optional }]) =>
    present[path] ? present[path].version === version : path === '' || optional,
  );
}
