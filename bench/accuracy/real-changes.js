import { readFileSync } from 'node:fs';
import { commitCase } from './commits.js';
import { ticketFileOf } from './ticket-files.js';

export function readLines(path) {
  return readFileSync(path, 'utf8').trim().split('\n').map(JSON.parse);
}

/** Gives a pointer to a real ticket and commit the means to fetch both from the mirror. */
export function fromMirror(item, mirror) {
  const ticketFile = () => ticketFileOf(item, mirror);
  const commit = (gitDir) => ({ baseSha: item.base, headSha: commitCase(item, ticketFile().criteria, mirror, gitDir) });
  return { ...item, ticketFile, commit };
}

/** Each near miss, which is a real change with one small edit, and each of those changes as it was. */
export function nearCases(edited, changes) {
  const originals = changes.filter(({ id }) => edited.some(({ change }) => change === id));
  const misses = edited.map((item) => ({ ...originals.find(({ id }) => id === item.change), ...item, kind: 'near' }));
  return [...originals, ...misses].map((item) => ({ ...item, set: 'near' }));
}
