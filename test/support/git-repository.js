import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

const ENV = {
  PATH: process.env.PATH,
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_CONFIG_GLOBAL: '/dev/null',
  GIT_AUTHOR_NAME: 'dev',
  GIT_AUTHOR_EMAIL: 'dev@example.com',
  GIT_COMMITTER_NAME: 'dev',
  GIT_COMMITTER_EMAIL: 'dev@example.com',
};

const folders = [];

export function temporaryFolder() {
  folders.push(realpathSync(mkdtempSync(join(tmpdir(), 'pr-agent-test-'))));
  return folders.at(-1);
}

/** Deletes every folder and repository made here. Call it in `afterAll`. */
export function removeRepositories() {
  for (const folder of folders.splice(0)) rmSync(folder, { recursive: true, force: true });
}

/** Runs git without the machine's config, and returns its trimmed output. */
export function gitIn(dir, ...args) {
  return execFileSync('git', args, { cwd: dir, env: ENV, encoding: 'utf8', stdio: 'pipe', maxBuffer: 2 ** 28 }).trim();
}

/**
 * A real work tree on `branch`, with `files` as its first commit if given.
 * Files are `{ path: text or bytes }`, and null deletes a path.
 */
export function createRepository(files, { branch = 'main' } = {}) {
  const dir = temporaryFolder();
  const git = (...args) => gitIn(dir, ...args);
  const write = (changes) => {
    for (const [path, content] of Object.entries(changes)) {
      const file = join(dir, path);
      rmSync(file, { recursive: true, force: true });
      if (content === null) continue;
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, content);
    }
  };
  const commit = (changes = {}, message = 'Change') => {
    write(changes);
    git('add', '--all');
    git('commit', '--quiet', '--allow-empty', '--message', message);
    return git('rev-parse', 'HEAD');
  };
  git('init', '--quiet', '--template=', `--initial-branch=${branch}`);
  const first = files ? commit(files, 'Start') : null;
  return { dir, first, git, write, commit };
}
