import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** Makes the least that git takes for a repository, without a process, templates or hooks. */
export function makeGitFolder(folder: string, sampleId: string): void {
  const sha256 = sampleId.length === 64 ? '[extensions]\nobjectformat = sha256\n' : '';
  mkdirSync(join(folder, 'refs'), { recursive: true });
  writeFileSync(join(folder, 'HEAD'), 'ref: refs/heads/none\n');
  writeFileSync(join(folder, 'config'), `[core]\nrepositoryformatversion = 1\n${sha256}`);
}
