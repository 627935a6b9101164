// On disk: <repository>/<generation>/{objects, commits, jobs}.
//
// Jobs share only `objects`, which git writes atomically and without locks. Refs, the shallow list and their lock
// files lie in each job's own folder. So any number of processes work at once, and a killed one blocks nobody.
import { createHash, randomUUID } from 'node:crypto';
import { mkdirSync, readdirSync, renameSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';

export const TRASH = 'trash-';
export const HEARTBEAT_MS = 30_000;
const LEASE_MS = 10 * HEARTBEAT_MS;
// Every fetch adds a pack, and git opens them all. Starting afresh costs less than repacking.
const MAX_PACKS = 300;

export function isGone(error: unknown): boolean {
  return (error as NodeJS.ErrnoException | null)?.code === 'ENOENT';
}

/** A folder's entries. Another process may have deleted it. */
export function entriesOf(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch (error) {
    if (isGone(error) || (error as NodeJS.ErrnoException).code === 'ENOTDIR') return [];
    throw error;
  }
}

export function repositoryFolder(root: string, name: string): string {
  return join(root, createHash('sha256').update(name.toLowerCase()).digest('hex').slice(0, 32));
}

/** Newest first. */
export function generationsOf(folder: string): number[] {
  const names = entriesOf(folder).filter((name) => /^\d+$/.test(name));
  return names.map(Number).sort((a, b) => b - a);
}

/** The generation for a new job. Jobs that found the same one damaged agree on its successor. */
export function currentGeneration(folder: string, damaged = -1): number {
  const generation = Math.max(generationsOf(folder)[0] ?? 0, damaged + 1);
  const packs = entriesOf(join(folder, String(generation), 'objects', 'pack')).filter((name) => name.endsWith('.pack'));
  return packs.length > MAX_PACKS ? generation + 1 : generation;
}

export function touch(path: string): void {
  const now = new Date();
  try {
    utimesSync(path, now, now);
  } catch {
    // It was removed meanwhile, which the job learns from git.
  }
}

export function touchedAt(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

/** Makes a job's folder, which also is its lease on the store. */
export function enter(store: string): string {
  const job = join(store, 'jobs', randomUUID());
  for (const folder of [job, join(store, 'objects'), join(store, 'commits')])
    mkdirSync(folder, { recursive: true, mode: 0o700 });
  touch(store);
  return job;
}

export function jobsIn(store: string): { job: string; alive: boolean }[] {
  const jobs = entriesOf(join(store, 'jobs')).map((name) => join(store, 'jobs', name));
  return jobs.map((job) => ({ job, alive: Date.now() - touchedAt(job) < LEASE_MS }));
}

/** The commits whose trees are all here, newest first, with the pull request that each was fetched for. */
export function knownCommits(store: string): { sha: string; pull: number }[] {
  const names = entriesOf(join(store, 'commits')).filter((name) => /^\d+\.\d+\.[0-9a-f]+$/.test(name));
  const rows = names.sort().map((name) => name.split('.'));
  return rows.reverse().map(([, pull, sha = '']) => ({ sha, pull: Number(pull) }));
}

export function recordCommit(store: string, sha: string, pull: number): void {
  writeFileSync(join(store, 'commits', `${Date.now()}.${pull}.${sha}`), '');
}

export function erase(path: string): Promise<void> {
  return rm(path, { recursive: true, force: true, maxRetries: 3 });
}

/** Takes a folder out of sight at once, so that nobody finds it half deleted. */
export async function discard(root: string, folder: string): Promise<void> {
  const trash = join(root, TRASH + randomUUID());
  try {
    renameSync(folder, trash);
  } catch (error) {
    if (isGone(error)) return;
    throw error;
  }
  await erase(trash);
}
