import { openLocalRepository } from '../../../src/adapters/git/local.ts';
import { readChange } from '../../../src/adapters/git/read-change.ts';
import { createRepository } from '../../support/git-repository.js';

/** A source for which every file is plain text. */
export const noSymbols = { languageOf: () => null, warm() {} };

export const numbered = (count, word = 'line') =>
  Array.from({ length: count }, (_, n) => `${word} ${n + 1}\n`).join('');

export async function changeIn(dir, baseSha, headSha, options = {}) {
  return readChange(await openLocalRepository(dir), { baseSha, headSha }, { symbols: noSymbols, ...options });
}

/** The change that one commit makes to a new repository. */
export function changeOf(before, after, options) {
  const repo = createRepository(before);
  return changeIn(repo.dir, repo.first, repo.commit(after), options);
}

export const pathsOf = (change) => change.files.map((file) => file.path);

/** Runs `work` with some environment variables set. */
export async function withEnvironment(variables, work) {
  const before = { ...process.env };
  Object.assign(process.env, variables);
  try {
    return await work();
  } finally {
    for (const name of Object.keys(variables)) delete process.env[name];
    Object.assign(process.env, before);
  }
}
