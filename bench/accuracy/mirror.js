import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { fail } from './output.js';

export const AUTHOR = ['-c', 'user.name=bench', '-c', 'user.email=bench@example.com'];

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

export function requireClones(cases, mirror) {
  const absent = [...new Set(cases.flatMap(({ repo, ticket }) => [repo, ticket.repo ?? repo]))].filter(
    (name) => !mirror.has(name),
  );
  const commands = absent.map((name) => `git clone --bare https://github.com/${name}.git ${mirror.gitDir(name)}`);
  if (absent.length > 0) fail(['The mirror lacks some repositories. Clone them:', ...commands].join('\n'));
}
