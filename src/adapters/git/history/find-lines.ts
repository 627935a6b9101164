import type { CommitRange, Repository } from '../repository.ts';
import { runGit } from '../run/spawn-git.ts';

const MOVED_SHARE = 2 / 3;

/** The first commit of the range that changes how often a file holds this text. Null if only a merge does. */
export async function commitChanging(
  repository: Repository,
  { baseSha, headSha }: CommitRange,
  { path, text }: { path: string; text: string },
): Promise<string | null> {
  const file = ['--', `:(top,literal)${path}`];
  const input = await runGit(repository, ['rev-list', '--reverse', '--topo-order', `${baseSha}..${headSha}`, ...file]);
  const args = ['diff-tree', '--stdin', '-r', '-s', '--no-textconv', `-S${text.trim()}`, ...file];
  return /^[0-9a-f]+/.exec((await runGit(repository, args, { input })).toString())?.[0] ?? null;
}

/** For each file of a commit, how many of these texts it holds. */
async function countsIn(repository: Repository, sha: string, texts: readonly string[]): Promise<Map<string, number>> {
  const plain = ['--no-color', '--no-line-number', '--no-column', '--no-recurse-submodules', '--full-name'];
  const args = ['grep', ...plain, '-I', '-z', '-o', '-F', '-f', '-', sha, '--'];
  const output = await runGit(repository, args, { input: `${texts.join('\n')}\n`, accept: [1] });
  const counts = new Map<string, number>();
  for (const line of new Set(output.toString().split('\n').filter(Boolean))) {
    const path = line.slice(sha.length + 1, line.indexOf('\0'));
    counts.set(path, (counts.get(path) ?? 0) + 1);
  }
  return counts;
}

/** The files that hold most of these lines at the end of the range, and did not at its start. */
export async function filesGaining(repository: Repository, range: CommitRange, lines: string[]): Promise<string[]> {
  const texts = [...new Set(lines.map((line) => line.trim()))];
  const holdsMost = (count = 0): boolean => count >= MOVED_SHARE * texts.length;
  const now = [...(await countsIn(repository, range.headSha, texts))].filter(([, count]) => holdsMost(count));
  if (now.length === 0) return [];
  const before = await countsIn(repository, range.baseSha, texts);
  return now.map(([path]) => path).filter((path) => !holdsMost(before.get(path)));
}
