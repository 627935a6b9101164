import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { CommitRange, Repository } from '../repository.ts';
import { sealedEnvironment } from '../run/environment.ts';
import { makeGitFolder } from '../run/git-folder.ts';
import { type GitPlace, runGit } from '../run/spawn-git.ts';
import { createFetch, type Fetch, type Remote, refusesFilter, refusesIds } from './remote.ts';
import { knownCommits, recordCommit } from './store.ts';

export interface WantedCommits {
  remote: Remote;
  range: CommitRange;
  pullNumber: number;
  timeoutSeconds: number;
}

const BLOBLESS = '--filter=blob:none';

/** Tells git of commits that we hold, so that the server leaves out the trees that they share. */
function offer(job: string, shas: readonly string[]): void {
  for (const name of ['shallow', 'packed-refs']) rmSync(join(job, name), { force: true });
  if (shas.length === 0) return;
  writeFileSync(join(job, 'shallow'), shas.map((sha) => `${sha}\n`).join(''));
  writeFileSync(join(job, 'packed-refs'), shas.map((sha) => `${sha} refs/known/${sha}\n`).join(''));
}

async function absentOf(place: GitPlace, ids: readonly string[]): Promise<string[]> {
  const input = `${[...new Set(ids)].join('\n')}\n`;
  const lines = String(await runGit(place, ['cat-file', '--batch-check', '--buffer'], { input })).split('\n');
  return lines.filter((line) => line.endsWith(' missing')).map((line) => line.slice(0, line.indexOf(' ')));
}

async function unlessRefused(fetch: Fetch, wants: readonly string[], options: string[]): Promise<void> {
  try {
    await fetch(wants, [...options, BLOBLESS]);
  } catch (error) {
    if (!refusesFilter(error)) throw error;
    await fetch(wants, [...options, '--no-filter']);
  }
}

async function fetchCommits(
  fetch: Fetch,
  job: string,
  shas: string[],
  { range, pullNumber }: WantedCommits,
): Promise<void> {
  try {
    await unlessRefused(fetch, shas, ['--depth=1']);
  } catch (error) {
    if (!refusesIds(error)) throw error;
    // Such a server gives only what a ref reaches. The pull request's ref reaches both commits, for forks too.
    offer(job, []);
    await fetch([`refs/pull/${pullNumber}/head`], ['--no-filter']);
    // Fails unless the ref has caught up with the head.
    await fetch([range.headSha], ['--no-filter']);
  }
}

/** Makes a job's folder a repository over the store's objects, with both commits and their trees in it. */
export async function openCommits(store: string, job: string, wanted: WantedCommits): Promise<Repository> {
  const { remote, range, pullNumber, timeoutSeconds } = wanted;
  makeGitFolder(job, range.headSha);
  const env = { ...sealedEnvironment(), GIT_DIR: job, GIT_OBJECT_DIRECTORY: join(store, 'objects') };
  const place = { gitDir: job, env };
  const fetch = createFetch(place, remote, timeoutSeconds);

  const known = knownCommits(store);
  const held = (sha: string) => known.find((commit) => commit.sha === sha);
  const missing = [...new Set([range.baseSha, range.headSha])].filter((sha) => !held(sha));
  if (missing.length > 0) {
    const nearest = [held(range.baseSha), known.find(({ pull }) => pull === pullNumber), known[0]];
    offer(job, [...new Set(nearest.flatMap((commit) => commit?.sha ?? []))]);
    await fetchCommits(fetch, job, missing, wanted);
    for (const sha of missing) recordCommit(store, sha, pullNumber);
    // A server would take it that we hold the blobs of any commit that we offer.
    offer(job, []);
  }

  const fetchBlobs = async (ids: readonly string[]) => {
    const absent = await absentOf(place, ids);
    if (absent.length > 0) await unlessRefused(fetch, absent, []);
  };
  return { ...place, name: remote.name, root: null, scratch: job, fetchBlobs };
}
