import { defaultBranch, findDefaultBranch } from './default-branch.ts';
import type { CommitRange, Repository } from './repository.ts';
import { askGit, readGit } from './run/ask-git.ts';
import { streamBlobs } from './run/blobs.ts';
import { isFile, listTree } from './run/trees.ts';

export interface MergedPull {
  number: number;
  title: string;
  /** What the merge message holds beyond the title, which may be nothing. */
  body: string;
  /** Empty for a squashed pull request, whose branch git never saw. */
  branch: string;
  /** The git author of its last commit. */
  author: string;
  /** Its commits' messages, oldest first. */
  messages: string[];
  /** ISO 8601 in UTC. */
  mergedAt: string;
  range: CommitRange;
}

interface Commit {
  sha: string;
  parents: string[];
  author: string;
  committedAt: string;
  subject: string;
  body: string;
}

const MERGE = /^Merge pull request #(\d+) from [^\s/]+(?:\/(\S+))?/;
const SQUASH = /\(#(\d+)\)$/;
const PAGE = 500;
const MAX_COMMITS = 250;

// rev-list, unlike log, obeys none of the user's display settings.
async function listCommits(repository: Repository, selection: string[]): Promise<Commit[]> {
  const format = '--format=%x00%H%x00%P%x00%an%x00%ct%x00%s%x00%b%x00';
  const output = await readGit(repository, ['rev-list', '--encoding=UTF-8', format, ...selection, '--']);
  const fields = output.split('\0');
  const commits: Commit[] = [];
  for (let at = 1; at < fields.length; at += 7) {
    const [sha = '', parents = '', author = '', time, subject = '', body = ''] = fields.slice(at, at + 6);
    const committedAt = new Date(Number(time) * 1000).toISOString().replace('.000', '');
    const text = { subject, body: body.replaceAll('\r\n', '\n').trim() };
    commits.push({ sha, parents: parents.split(' ').filter(Boolean), author, committedAt, ...text });
  }
  return commits;
}

async function pullOf(repository: Repository, commit: Commit): Promise<MergedPull | null> {
  const [first, second] = commit.parents;
  const merge = MERGE.exec(commit.subject);
  const number = Number((merge ?? SQUASH.exec(commit.subject))?.[1]);
  if (!number || !first) return null;
  const [title = '', ...rest] = merge ? commit.body.split('\n') : [commit.subject.replace(SQUASH, ''), commit.body];
  const told = { number, title: title.trim() || commit.subject, body: rest.join('\n').trim() };
  const pull = { ...told, branch: merge?.[2] ?? '', mergedAt: commit.committedAt };
  if (!second) {
    // GitHub lists a squashed pull request's commits as bullets.
    const messages = commit.body.split('\n').flatMap((line) => (line.startsWith('* ') ? [line.slice(2)] : []));
    return { ...pull, author: commit.author, messages, range: { baseSha: first, headSha: commit.sha } };
  }
  const [baseSha, commits] = await Promise.all([
    askGit(repository, ['merge-base', first, second]),
    listCommits(repository, [`--max-count=${MAX_COMMITS}`, `${first}..${second}`]),
  ]);
  // Without a merge base, as at the edge of a shallow clone, the merge itself shows what came in.
  const range = baseSha ? { baseSha, headSha: second } : { baseSha: first, headSha: commit.sha };
  const messages = commits.map(({ subject, body }) => `${subject}\n\n${body}`.trim()).reverse();
  return { ...pull, author: commits[0]?.author ?? commit.author, messages, range };
}

/** The last pull requests merged or squashed into the default branch, newest first. Rebase merges leave no trace. */
export async function mergedPulls(repository: Repository, count: number): Promise<MergedPull[]> {
  const pulls = new Map<number, MergedPull>();
  let next: string | undefined = await defaultBranch(repository);
  while (next && pulls.size < count) {
    const page = await listCommits(repository, ['--first-parent', `--max-count=${PAGE}`, next]);
    for (const commit of page) {
      const pull = pulls.size < count ? await pullOf(repository, commit) : null;
      if (pull && !pulls.has(pull.number)) pulls.set(pull.number, pull);
    }
    next = page.at(-1)?.parents[0];
  }
  return [...pulls.values()];
}

/** Null where the default branch has no such regular file, or where there is none, as in a detached CI checkout. */
export async function fileAtDefaultBranch(repository: Repository, path: string): Promise<Uint8Array | null> {
  const branch = await findDefaultBranch(repository);
  const item = branch === null ? null : (await listTree(repository, branch, path)).get(path);
  if (isFile(item)) for await (const { bytes } of streamBlobs(repository, [item.id], Infinity)) return bytes;
  return null;
}
