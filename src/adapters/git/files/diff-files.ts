import { createHash } from 'node:crypto';
import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { dirname, join, posix } from 'node:path';
import type { Hunk } from '../../../domain/change.ts';
import { sealedEnvironment } from '../run/environment.ts';
import { runGit } from '../run/spawn-git.ts';
import { joinLines } from './decode-source.ts';
import type { FilePair, Version } from './load-files.ts';
import { type FilePatch, parsePatch } from './parse-patch.ts';

export interface DiffedPair extends FilePair {
  hunks: Hunk[];
}

// Without context git trims the files' common tail first, and may then place a hunk elsewhere than `git diff` does.
// The rename limit bounds the one quadratic step; files that keep their name are paired beyond it.
const DIFF = ['diff', '--no-index', '--text', '--unified=1', '--find-renames', '-l400', '--', 'base', 'head'];

const hasLines = (version: Version | null): version is Version => (version?.lines.length ?? 0) > 0;

/** Pairs a removed and an added file with the same bytes, preferring one of the same name. */
function pairIdentical(pairs: readonly FilePair[]): FilePair[] {
  let result = [...pairs];
  const sameName = (version: Version) => `${version.id} ${posix.basename(version.path)}`;
  // All empty files are alike, so only their name can pair them.
  const sameBytes = (version: Version) => (version.content === 'text' && version.size === 0 ? version : version.id);
  for (const keyOf of [sameName, sameBytes]) {
    const removed = new Map<unknown, FilePair[]>();
    for (const pair of result.toReversed()) {
      if (!pair.base || pair.head) continue;
      const key = keyOf(pair.base);
      if (!removed.get(key)?.push(pair)) removed.set(key, [pair]);
    }
    const taken = new Set<FilePair>();
    result = result.map((pair) => {
      const source = !pair.base && pair.head ? removed.get(keyOf(pair.head))?.pop() : undefined;
      if (source) taken.add(source);
      return source ? { base: source.base, head: pair.head } : pair;
    });
    result = result.filter((pair) => !taken.has(pair));
  }
  return result;
}

/**
 * Git compares the decoded texts under numbers, outside any repository. So encodings and line ends make no
 * difference, no config or attribute applies, and finding renames needs no blob that we did not read.
 */
async function comparePairs(scratch: string, pairs: ReadonlyMap<number, FilePair>): Promise<FilePatch[]> {
  if (pairs.size === 0) return [];
  const folder = mkdtempSync(join(scratch, 'pr-agent-diff-'));
  try {
    for (const side of ['base', 'head'] as const) {
      mkdirSync(join(folder, side));
      for (const [index, pair] of pairs) {
        const version = pair[side];
        if (!version) continue;
        // Git pairs files of the same name first, so a digest stands in for the name.
        const name = createHash('sha256').update(posix.basename(version.path)).digest('hex').slice(0, 16);
        const file = join(folder, side, pair.base && pair.head ? `${index}` : `${index}/${name}`);
        if (!(pair.base && pair.head)) mkdirSync(dirname(file));
        writeFileSync(file, joinLines(version.lines));
      }
    }
    const env = { ...sealedEnvironment(), GIT_DIR: join(folder, 'none') };
    return parsePatch((await runGit({ gitDir: folder, env }, DIFF, { accept: [1] })).toString('latin1'));
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

function wholeFile({ base, head }: FilePair): Hunk[] {
  const [baseCount, headCount] = [base?.lines.length ?? 0, head?.lines.length ?? 0];
  if (baseCount + headCount === 0 || base?.id === head?.id) return [];
  return [{ baseStart: Math.min(baseCount, 1), baseCount, headStart: Math.min(headCount, 1), headCount }];
}

function isUnchanged({ base, head, hunks }: DiffedPair): boolean {
  const bothText = base?.content === 'text' && head?.content === 'text';
  return bothText && hunks.length === 0 && base.path === head.path && base.mode === head.mode;
}

/** Pairs renamed files and finds the changed lines. Leaves out files that differ only in encoding or line ends. */
export async function diffFiles(scratch: string, loaded: readonly FilePair[]): Promise<DiffedPair[]> {
  const pairs = pairIdentical(loaded);
  const mayRename = pairs.some((p) => !p.head && hasLines(p.base)) && pairs.some((p) => !p.base && hasLines(p.head));
  const needsGit = ({ base, head }: FilePair) =>
    base && head ? hasLines(base) && hasLines(head) && base.id !== head.id : mayRename && hasLines(base ?? head);
  const compared = new Map([...pairs.entries()].filter(([, pair]) => needsGit(pair)));
  const results = new Map<number, DiffedPair>();
  for (const [index, pair] of pairs.entries())
    results.set(index, { ...pair, hunks: compared.has(index) ? [] : wholeFile(pair) });
  for (const { header, hunks } of await comparePairs(scratch, compared)) {
    const [from = -1, to = -1] = [...header.matchAll(/ [ab]\/(?:base|head)\/(\d+)/g)].map((match) => Number(match[1]));
    results.delete(from);
    results.set(to, { base: pairs[from]?.base ?? null, head: pairs[to]?.head ?? null, hunks });
  }
  return [...results.values()].filter((pair) => !isUnchanged(pair));
}
