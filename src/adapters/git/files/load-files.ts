import type { ChangedFile, Unread } from '../../../domain/change.ts';
import type { Repository } from '../repository.ts';
import { type Blob, streamBlobs } from '../run/blobs.ts';
import { isFile, SUBMODULE, SYMLINK, type TreeDifference, type TreeItem } from '../run/trees.ts';
import type { Declared } from './attributes.ts';
import { decodeSource, isBinaryExtension } from './decode-source.ts';
import { isGeneratedPath, isGeneratedText } from './generated.ts';
import { extensionOf, isTextExtension, roleOf } from './role.ts';

export interface Limits {
  maxFiles: number;
  maxFileBytes: number;
  /** Both versions of every text file together. */
  maxTotalBytes: number;
}

export const DEFAULT_LIMITS: Limits = { maxFiles: 5000, maxFileBytes: 1_000_000, maxTotalBytes: 64_000_000 };

export interface Version extends TreeItem {
  path: string;
  content: ChangedFile['content'];
  lines: string[];
  size: number;
}

export interface FilePair {
  base: Version | null;
  head: Version | null;
}

interface Loaded {
  pairs: FilePair[];
  ignored: string[];
  unread: Unread[];
}

// Enough of a file to tell whether it is binary or generated, however low the limit.
const SAMPLE_BYTES = 16_000;
const MIN_BATCH = 500;
// Past a limit, what is least likely to be evidence goes unread.
const PRIORITY = { code: 0, test: 1, docs: 2, config: 3 };

function needsBlob(path: string, item: TreeItem | null): item is TreeItem {
  return isFile(item) && !isBinaryExtension(extensionOf(path));
}

async function nextVersion(path: string, item: TreeItem | null, blobs: AsyncGenerator<Blob>): Promise<Version | null> {
  if (!item) return null;
  const blob: Blob | undefined = needsBlob(path, item) ? (await blobs.next()).value : undefined;
  const lines = blob && decodeSource(blob.bytes);
  if (lines) return { ...item, path, content: 'text', lines, size: blob.size };
  const content = item.mode === SYMLINK ? 'symlink' : item.mode === SUBMODULE ? 'submodule' : 'binary';
  return { ...item, path, content, lines: [], size: 0 };
}

async function* streamPairs(repository: Repository, batch: TreeDifference[], maxBytes: number) {
  const ids = batch.flatMap(({ path, base, head }) => [base, head].flatMap((v) => (needsBlob(path, v) ? [v.id] : [])));
  const blobs = streamBlobs(repository, ids, maxBytes);
  try {
    for (const { path, base, head } of batch)
      yield { path, base: await nextVersion(path, base, blobs), head: await nextVersion(path, head, blobs) };
    // Git's exit status comes last.
    await blobs.next();
  } finally {
    await blobs.return(undefined);
  }
}

/** Why a file's new content, which could deliver a criterion, cannot be seen. */
function hiddenBy(head: Version | null): string | null {
  if (head?.content === 'submodule') return 'it is a submodule, whose files are in another repository';
  if (!head || !isTextExtension(extensionOf(head.path))) return null;
  if (head.content === 'binary') return 'its content is not text';
  return head.lines[0]?.startsWith('version https://git-lfs.github.com/spec/') ? 'its content is in Git LFS' : null;
}

/** Sorts changed paths into those read, those ignored and those past a limit. Ignored ones use up no limit. */
export async function loadFiles(
  repository: Repository,
  differences: readonly TreeDifference[],
  declared: Declared,
  { maxFiles, maxFileBytes, maxTotalBytes }: Limits,
  onRead: (pair: FilePair) => void = () => {},
): Promise<Loaded> {
  const { pairs, ignored, unread }: Loaded = { pairs: [], ignored: [], unread: [] };
  const waiting: (TreeDifference & { priority: number })[] = [];
  for (const difference of differences) {
    if (declared(difference.path) ?? isGeneratedPath(difference.path)) ignored.push(difference.path);
    else waiting.push({ ...difference, priority: PRIORITY[roleOf(difference.path)] });
  }
  waiting.sort((a, b) => a.priority - b.priority);

  const tooMany = `the change has more than ${maxFiles} files`;
  let total = 0;
  while (waiting.length > 0 && pairs.length < maxFiles) {
    const batch = waiting.splice(0, Math.max(maxFiles - pairs.length, MIN_BATCH));
    for await (const { path, base, head } of streamPairs(repository, batch, Math.max(maxFileBytes, SAMPLE_BYTES))) {
      const versions = [base, head].filter((version) => version !== null);
      const size = (base?.size ?? 0) + (head?.size ?? 0);
      // Every version must look generated, or adding a banner would hide a file.
      if (declared(path) === null && versions.every(({ lines }) => isGeneratedText(path, lines))) ignored.push(path);
      else if (versions.some((version) => version.size > maxFileBytes))
        unread.push({ path, cause: `the file is larger than ${maxFileBytes} bytes` });
      else if (pairs.length >= maxFiles) unread.push({ path, cause: tooMany });
      else if (total + size > maxTotalBytes)
        unread.push({ path, cause: `the change is larger than ${maxTotalBytes} bytes` });
      else {
        total += size;
        pairs.push({ base, head });
        onRead({ base, head });
        const cause = hiddenBy(head);
        if (cause) unread.push({ path, cause });
      }
    }
  }
  for (const { path } of waiting) unread.push({ path, cause: tooMany });
  return { pairs, ignored, unread };
}
