import { execFile } from 'node:child_process';
import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { GIT_ENV } from '../../test/fakes/github/git-store.js';

const FETCH = ['fetch', '--quiet', '--no-tags', '--no-write-fetch-head', '--filter=blob:none', '--stdin', 'origin'];

/**
 * The least that git needs to read a change: one shallow, blobless fetch of the commits that it lacks, `diff-tree`,
 * one fetch of the blobs that it lacks, and one `cat-file`.
 */
export async function openBareGit(world, repository) {
  const cwd = mkdtempSync(join(world.dir, 'bare-'));
  const git = async (args, lines = []) => {
    const running = promisify(execFile)('git', args, { cwd, env: GIT_ENV, encoding: 'buffer', maxBuffer: Infinity });
    running.child.stdin.on('error', () => {}).end(lines.map((line) => `${line}\n`).join(''));
    return (await running).stdout;
  };
  const token = world.github.personalToken(repository.owner);
  const settings = {
    'remote.origin.url': repository.cloneUrl,
    'remote.origin.promisor': 'true',
    'remote.origin.partialCloneFilter': 'blob:none',
    'http.extraHeader': `Authorization: Basic ${btoa(`x-access-token:${token}`)}`,
    'maintenance.auto': 'false',
    'gc.auto': '0',
  };
  await git(['init', '--bare', '--template=']);
  for (const setting of Object.entries(settings)) await git(['config', ...setting]);

  const held = new Set();
  const lacking = (ids) => ids.filter((id) => !held.has(id) && held.add(id));
  return async function read({ baseSha, headSha }) {
    await git([...FETCH, '--depth=1'], lacking([baseSha, headSha]));
    const changes = await git(['diff-tree', '-r', '--no-renames', baseSha, headSha]);
    const blobs = String(changes).match(/\b(?!0{40})[0-9a-f]{40}\b/g);
    await git(['-c', 'fetch.negotiationAlgorithm=noop', ...FETCH], lacking(blobs));
    return git(['cat-file', '--batch', '--buffer'], blobs);
  };
}
