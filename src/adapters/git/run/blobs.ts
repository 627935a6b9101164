import { InputError } from '../../../domain/errors.ts';
import type { Repository } from '../repository.ts';
import { GitError } from './git-error.ts';
import { streamGit } from './spawn-git.ts';

export interface Blob {
  size: number;
  /** Only the start, where `size` is past the limit. */
  bytes: Buffer;
}

function absent(repository: Repository, id: string): Error {
  if (repository.fetchBlobs) return new GitError('cat-file', `object ${id} is missing`);
  return new InputError(
    `${repository.name} lacks object ${id.slice(0, 12)}. In a partial clone, run \`git diff BASE...HEAD\` once to fetch the change; otherwise run \`git fsck\`.`,
  );
}

async function* parseBatch(chunks: AsyncIterable<Buffer>, maxBytes: number): AsyncGenerator<Blob | null> {
  let header = '';
  let open: { size: number; seen: number; parts: Buffer[] } | null = null;
  for await (const chunk of chunks) {
    let at = 0;
    while (at < chunk.length) {
      if (!open) {
        const end = chunk.indexOf(10, at);
        header += chunk.toString('latin1', at, end < 0 ? chunk.length : end);
        if (end < 0) break;
        at = end + 1;
        const [, type, size] = header.split(' ');
        header = '';
        if (type === 'blob') open = { size: Number(size), seen: 0, parts: [] };
        else yield null;
        continue;
      }
      // A line feed follows the content.
      const part = chunk.subarray(at, at + open.size + 1 - open.seen);
      if (open.seen < maxBytes) open.parts.push(part);
      open.seen += part.length;
      at += part.length;
      if (open.seen <= open.size) continue;
      yield { size: open.size, bytes: Buffer.concat(open.parts, Math.min(open.size, maxBytes)) };
      open = null;
    }
  }
}

/** One blob for each id, in order, from one process, and null for each that a partial clone lacks. */
export async function* streamHeldBlobs(
  repository: Repository,
  ids: string[],
  maxBytes: number,
): AsyncGenerator<Blob | null> {
  if (ids.length === 0) return;
  await repository.fetchBlobs?.(ids);
  let read = 0;
  try {
    const output = streamGit(repository, ['cat-file', '--batch', '--buffer'], { input: `${ids.join('\n')}\n` });
    for await (const blob of parseBatch(output, maxBytes)) {
      if (!blob && repository.fetchBlobs) throw absent(repository, ids[read] ?? '');
      read++;
      yield blob;
    }
  } catch (error) {
    if (!(error instanceof GitError && /could not fetch \w+ from promisor/.test(error.stderr))) throw error;
    // Older releases of git stop at the first such blob.
    for (; read < ids.length; read++) yield null;
  }
}

/** One blob for each id, in order. No more than `maxBytes` of each is held in memory. */
export async function* streamBlobs(repository: Repository, ids: string[], maxBytes: number): AsyncGenerator<Blob> {
  let read = 0;
  for await (const blob of streamHeldBlobs(repository, ids, maxBytes)) {
    if (!blob) throw absent(repository, ids[read] ?? '');
    read++;
    yield blob;
  }
}
