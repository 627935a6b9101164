import type { Repository } from '../repository.ts';
import { runGit } from '../run/spawn-git.ts';

export interface Commit {
  sha: string;
  parents: string[];
  author: string;
  /** ISO 8601 in UTC. */
  committedAt: string;
  subject: string;
  body: string;
}

/** What a commit's message keeps of the pull request or the branch that it merged or squashed. */
export interface Told {
  /** Null where the message names no pull request. */
  number: number | null;
  title: string;
  /** What the message holds beyond the title, which may be nothing. */
  body: string;
  /** Empty for a squashed pull request, whose branch git never saw. */
  branch: string;
}

const PULL_MERGE = /^Merge pull request #(\d+) from [^\s/]+(?:\/(\S+))?/;
const BRANCH_MERGE = /^Merge (?:remote-tracking )?branch '([^']+)'/;
const SQUASH = /\(#(\d+)\)$/;

// rev-list, unlike log, obeys none of the user's display settings.
export async function listCommits(repository: Repository, selection: string[]): Promise<Commit[]> {
  const format = '--format=%x00%H%x00%P%x00%an%x00%ct%x00%s%x00%b%x00';
  const output = await runGit(repository, ['rev-list', '--encoding=UTF-8', format, ...selection, '--']);
  const fields = output.toString().split('\0');
  const commits: Commit[] = [];
  for (let at = 1; at < fields.length; at += 7) {
    const [sha = '', parents = '', author = '', time, subject = '', body = ''] = fields.slice(at, at + 6);
    const committedAt = new Date(Number(time) * 1000).toISOString().replace('.000', '');
    const text = { subject, body: body.replaceAll('\r\n', '\n').trim() };
    commits.push({ sha, parents: parents.split(' ').filter(Boolean), author, committedAt, ...text });
  }
  return commits;
}

export const messageOfCommit = ({ subject, body }: Commit): string => `${subject}\n\n${body}`.trim();

export function toldBy({ subject, body }: Commit): Told {
  const merge = PULL_MERGE.exec(subject);
  const number = Number((merge ?? SQUASH.exec(subject))?.[1]) || null;
  const branch = merge?.[2] ?? BRANCH_MERGE.exec(subject)?.[1] ?? '';
  const [title = '', ...rest] = merge || branch ? body.split('\n') : [subject.replace(SQUASH, ''), body];
  return { number, title: title.trim() || (number ? subject : ''), body: rest.join('\n').trim(), branch };
}

/** GitHub lists a squashed pull request's commits as bullets. */
export function squashedMessages({ body }: Commit): string[] {
  return body.split('\n').flatMap((line) => (line.startsWith('* ') ? [line.slice(2)] : []));
}
