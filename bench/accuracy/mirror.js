import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';

export function git(gitDir, args, { input } = {}) {
  return execFileSync('git', [`--git-dir=${gitDir}`, ...args], {
    input,
    encoding: 'utf8',
    maxBuffer: 2 ** 29,
  });
}

/** Bare clones of public repositories, each at `folder/owner+name/repo`. */
export function openMirror(folder) {
  const texts = new Map();
  const gitDir = (repository) => resolve(folder, repository.replace('/', '+'), 'repo');
  const has = (repository) => existsSync(gitDir(repository));

  function text(repository, commit, path) {
    const key = `${commit}:${path}`;
    if (!texts.has(key)) texts.set(key, git(gitDir(repository), ['cat-file', 'blob', key]).replaceAll('\r\n', '\n'));
    return texts.get(key);
  }

  return { gitDir, has, text };
}
