import { commitChanging, filesGaining } from '../../adapters/git/history/find-lines.ts';
import type { LostLine } from '../../adapters/git/history/own-change.ts';
import type { CommitRange, Repository } from '../../adapters/git/repository.ts';
import { asCode } from '../../analysis/rules/result.ts';
import { isMet } from '../../analysis/score.ts';
import type { ChangedFile } from '../../domain/change.ts';
import { isGap } from '../../domain/outcome.ts';
import type { LaterChange, TracedRow } from '../../domain/trace.ts';
import { type Evidence, type Verdict, withTested } from '../../domain/verdict.ts';

/** What happened between one of a ticket's commits and the release. */
interface Since {
  repository: Repository;
  range: CommitRange;
  /** The ticket's change as it stood then. */
  files: readonly ChangedFile[];
  lost: readonly LostLine[];
}

/** A brace or an `end` stands in too many places to show what became of a piece of code. */
export const isDistinctive = (line: string): boolean => (line.match(/[\p{L}\p{N}]/gu)?.length ?? 0) > 5;

/** The lines of a citation that the ticket wrote. */
function ownLinesOf({ path, side, start_line, end_line }: Evidence, files: Since['files']): string[] {
  const file = files.find(({ head }) => side === 'head' && head?.path === path);
  return (file?.hunks ?? [])
    .flatMap(({ headStart, headCount }) => {
      const last = Math.min(headStart + headCount - 1, end_line ?? Infinity);
      return file?.head?.lines.slice(Math.max(headStart, start_line ?? 1) - 1, Math.max(last, 0)) ?? [];
    })
    .filter(isDistinctive);
}

function lossOf(citation: Evidence, { files, lost }: Since): { lines: LostLine[]; mostlyGone: boolean } {
  const inFile = new Map(lost.flatMap((line) => (line.path === citation.path ? [[line.text, line]] : [])));
  const own = ownLinesOf(citation, files);
  const lines = own.flatMap((text) => inFile.get(text) ?? []);
  return { lines, mostlyGone: lines.filter(({ fate }) => fate !== 'edited').length > own.length / 2 };
}

const longest = (lines: readonly LostLine[]): LostLine | undefined =>
  lines.toSorted((a, b) => b.text.trim().length - a.text.trim().length)[0];

/** Holds a row of the release against the same row when its code was new, and says what other commits did to it. */
export async function afterLaterCommits(now: TracedRow, then: Verdict | undefined, since: Since): Promise<TracedRow> {
  if (!then || now.later || isGap(then.status) || now.basis === 'test' || now.status === 'unchecked') return now;
  const { repository, range } = since;
  const losses = then.evidence.map((citation) => ({ citation, ...lossOf(citation, since) }));
  const isWorse = isGap(now.status) || (isMet(then.status) && !isMet(now.status));
  // Without its first citation, a tick may rest on no more than a test or a comment that was left behind.
  const loss = isWorse
    ? losses.find(({ lines }) => lines.length > 0)
    : losses.slice(0, 1).find((one) => one.mostlyGone);
  if (!loss && !isWorse) return now;

  const evidence = then.evidence.map((citation) => ({ ...citation, commit_sha: range.baseSha }));
  const lines = loss?.lines ?? since.lost.filter(({ text }) => isDistinctive(text));
  const line = longest(lines);
  const sha = line && loss ? await commitChanging(repository, range, line) : null;
  const who = sha ? `Commit ${asCode(sha.slice(0, 7))}` : 'A later commit';
  const what = loss ? asCode(loss.citation.symbol ?? loss.citation.path) : 'the code around it';
  const changed = (kind: LaterChange['kind'], row: Partial<Verdict>): TracedRow => ({
    ...withTested({ ...now, ...row }),
    later: { kind, sha },
  });

  const gone = lines.filter(({ fate }) => fate !== 'edited');
  const texts = gone.map(({ text }) => text);
  const [home] = loss && gone.length > 0 ? await filesGaining(repository, range, texts) : [];
  if (home && now.status !== 'contradicted') {
    const reason = `${then.reason} ${who} moved this code to ${asCode(home)}.`;
    return isWorse ? changed('moved', { ...then, evidence, reason }) : now;
  }
  if (now.flaw || now.status === 'contradicted')
    return changed('changed', { reason: `${now.reason} ${who} changed ${what} after the ticket's work.` });
  // What it cited still stands, so only the rest of the ticket's lines made the difference.
  if (!loss) return then.evidence.length > 0 ? { ...then, evidence } : now;
  const wasRemoved = loss.mostlyGone && gone.filter(({ fate }) => fate === 'removed').length > gone.length / 2;
  if (wasRemoved && isWorse)
    return changed('removed', {
      status: 'missing',
      evidence,
      reason: `${who} removed ${what}, which was its evidence.`,
    });
  if (!wasRemoved && !isWorse) return now;
  const doubt = wasRemoved ? 'Check whether what is left delivers it.' : 'Check that it still holds.';
  const reason = `${who} ${wasRemoved ? 'removed' : 'rewrote'} ${what}, which was its evidence. ${doubt}`;
  return changed(wasRemoved ? 'removed' : 'rewritten', { status: 'manual', evidence, reason });
}
