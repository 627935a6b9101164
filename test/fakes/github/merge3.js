import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { GIT_ENV } from './git-store.js';

/** Merges a file that both sides changed. Only a test's own rebase or merge comes here, never a request. */
export function merge3(path, ours, base, theirs) {
  const conflict = new Error(`Both sides changed ${path} and git cannot merge them: use forcePush instead.`);
  if (!ours?.content || !base?.content || !theirs?.content) throw conflict;
  const cwd = mkdtempSync(join(tmpdir(), 'fake-merge-'));
  for (const [name, entry] of Object.entries({ ours, base, theirs })) writeFileSync(join(cwd, name), entry.content);
  const { status, stdout } = spawnSync('git', ['merge-file', '-p', 'ours', 'base', 'theirs'], { cwd, env: GIT_ENV });
  rmSync(cwd, { recursive: true });
  if (status !== 0) throw conflict;
  return stdout;
}
