import type { ParsedCriterion } from '../criterion/parse.ts';
import type { Match } from './match.ts';
import type { Passage } from './passages.ts';

export interface Clues {
  parsed: ParsedCriterion;
  found: Match;
  /** What each passage holds of the criterion's own terms, and of the ticket's title. */
  own: ReadonlyMap<Passage, number>;
  topic: ReadonlyMap<Passage, number>;
  /** The changed paths that the criterion names. */
  paths: ReadonlySet<string>;
}

/** Whether the passage is part of the thing with this name, or gives it a value. Without symbols, or among settings, nearness has to do. */
export function isWithin({ symbol, file, added, context }: Passage, name: string | null): boolean {
  if (!name) return false;
  if (symbol?.name?.split('.').includes(name) || added.some(({ text }) => text.includes(`${name} = `))) return true;
  const coarse = file.language === null || file.symbols.some(({ kind }) => kind === 'key');
  return coarse && [...added.map(({ text }) => text), ...context].some((line) => line.includes(name));
}

/** Orders passages as evidence. The file is chosen first, and then the passage in it that says most in few lines. */
export function rank(passages: readonly Passage[], { parsed, found, own, topic, paths }: Clues): Passage[] {
  const candidates = new Map(found.candidates.map((candidate) => [candidate.passage, candidate]));
  const scored = passages.map((passage) => {
    const { words = 0, pairs = 0, named = 0 } = candidates.get(passage) ?? {};
    const about =
      4 * Number(isWithin(passage, parsed.subject)) + 1.3 * Number(isWithin(passage, parsed.earlierSubject));
    const size = Math.log1p(passage.added.length + passage.removed.length);
    const held = words + pairs + 0.2;
    const asFile =
      1.2 * Math.log(held + (own.get(passage) ?? 0) + 0.1 * (topic.get(passage) ?? 0)) +
      2.6 * Math.log1p(named) +
      1.4 * Math.log(0.2 + (found.files.get(passage.file) ?? 0)) +
      0.7 * size +
      2 * Number(paths.has(passage.file.path));
    const told = held + (own.get(passage) ?? 0) + 0.3 * (topic.get(passage) ?? 0);
    return {
      passage,
      asFile: asFile + about,
      inFile: 3 * Math.log(told) + Math.log1p(named) + about - Number(!passage.symbol?.name),
    };
  });
  const byFile = new Map<string, number>();
  for (const {
    passage: { file },
    asFile,
  } of scored)
    byFile.set(file.path, Math.max(asFile, byFile.get(file.path) ?? asFile));
  const ofFile = ({ file }: Passage): number => byFile.get(file.path) ?? 0;
  return scored
    .sort((a, b) => ofFile(b.passage) - ofFile(a.passage) || b.inFile - a.inFile)
    .map(({ passage }) => passage);
}
