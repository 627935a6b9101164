import { commitChanging, filesGaining } from '../../adapters/git/history/find-lines.ts';
import { isNearCopy } from '../../adapters/git/history/follow-lines.ts';
import type { LostLine } from '../../adapters/git/history/own-change.ts';
import type { CommitRange, Repository } from '../../adapters/git/repository.ts';
import { asCode } from '../../analysis/rules/result.ts';
import { isMet } from '../../analysis/score.ts';
import type { ChangedFile } from '../../domain/change.ts';
import { isGap } from '../../domain/outcome.ts';
import type { LaterChange, TracedRow } from '../../domain/trace.ts';
import { type Evidence, type Verdict, withTested } from '../../domain/verdict.ts';
import { splitCode } from '../../report/text.ts';

/** What happened between one of a ticket's commits and the release. */
interface Since {
  repository: Repository;
  range: CommitRange;
  /** The ticket's change as it stood then. */
  files: readonly ChangedFile[];
  filesNow: readonly ChangedFile[];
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

/** What others did to one citation. */
interface Loss {
  citation: Evidence;
  lines: LostLine[];
  /** Those of which no near copy is left. */
  gone: LostLine[];
  mostlyGone: boolean;
}

function lossOf(citation: Evidence, { files, lost }: Since): Loss {
  const inFile = new Map(lost.flatMap((line) => (line.path === citation.path ? [[line.text, line]] : [])));
  const own = ownLinesOf(citation, files);
  const lines = own.flatMap((text) => inFile.get(text) ?? []);
  const gone = lines.filter(({ fate }) => fate !== 'edited');
  return { citation, lines, gone, mostlyGone: gone.length > own.length / 2 };
}

/** The lost line that explains a flaw: the flawed line as it was, or one with a name that the reason gives. */
function lineBehind({ flaw, reason }: Verdict, { lost, filesNow }: Since): LostLine | undefined {
  const flawed = flaw && filesNow.find(({ path }) => path === flaw.path)?.head?.lines[flaw.line - 1];
  const names = splitCode(reason).flatMap(({ text, isCode }) => (isCode ? (/\w{4,}$/.exec(text) ?? []) : []));
  return (
    lost.find(({ path, text }) => flawed && path === flaw.path && isNearCopy(text, flawed)) ??
    lost.find(({ text }) => names.some((name) => text.includes(name)))
  );
}

/** The commit that changed the most distinctive of these lines, and its name for a sentence. */
async function blame(lines: readonly LostLine[], { repository, range }: Since) {
  const [line] = lines.toSorted((a, b) => b.text.trim().length - a.text.trim().length);
  const sha = line ? await commitChanging(repository, range, line) : null;
  return { sha, who: sha ? `Commit ${asCode(sha.slice(0, 7))}` : 'A later commit' };
}

const marked = (row: Verdict, kind: LaterChange['kind'], sha: string | null): TracedRow => ({
  ...withTested(row),
  later: { kind, sha },
});

async function afterLoss(now: Verdict, then: Verdict, loss: Loss, isWorse: boolean, since: Since): Promise<TracedRow> {
  const { citation, lines, gone, mostlyGone } = loss;
  const texts = gone.map(({ text }) => text);
  const [home] = texts.length > 0 ? await filesGaining(since.repository, since.range, texts) : [];
  const wasRemoved = mostlyGone && gone.filter(({ fate }) => fate === 'removed').length > gone.length / 2;
  if (!isWorse && (home || !wasRemoved)) return now;
  const { sha, who } = await blame(gone.length > 0 ? gone : lines, since);
  if (home)
    return marked({ ...then, reason: `${then.reason} ${who} moved this code to ${asCode(home)}.` }, 'moved', sha);
  const where = asCode(citation.symbol ?? citation.path);
  const row = { ...now, flaw: null, evidence: then.evidence };
  if (!wasRemoved) {
    const reason = `${who} rewrote its evidence in ${where}. Check that it still holds.`;
    return marked({ ...row, status: 'manual', reason }, 'rewritten', sha);
  }
  const reason = `${who} removed its evidence from ${where}.`;
  // A test or a page that was left behind delivers nothing.
  const isCodeLeft = now.evidence.some(({ role }) => role === citation.role);
  if (isGap(now.status) || (isMet(then.status) && !isCodeLeft))
    return marked({ ...row, status: now.status === 'partial' ? 'partial' : 'missing', reason }, 'removed', sha);
  return marked(
    { ...row, status: 'manual', reason: `${reason} Check whether what is left delivers it.` },
    'removed',
    sha,
  );
}

/** Holds a row of the release against the same row when its code was new, and says what other commits did to it. */
export async function afterLaterCommits(now: TracedRow, was: Verdict | undefined, since: Since): Promise<TracedRow> {
  if (!was || now.later || isGap(was.status) || now.basis === 'test' || now.status === 'unchecked') return now;
  const then = { ...was, evidence: was.evidence.map((place) => ({ ...place, commit_sha: since.range.baseSha })) };
  const losses = then.evidence.map((citation) => lossOf(citation, since));
  const isWorse = isGap(now.status) || (isMet(then.status) && !isMet(now.status));
  if (!isWorse) return losses[0]?.mostlyGone ? afterLoss(now, then, losses[0], false, since) : now;
  const loss = losses.find(({ mostlyGone }) => mostlyGone) ?? losses.find(({ lines }) => lines.length > 0);
  const isFlawed = now.status === 'contradicted' || (now.flaw && now.flaw.kind !== 'words-only');
  if (isFlawed) {
    const line = lineBehind(now, since);
    const { sha, who } = await blame(line ? [line] : (loss?.lines ?? []), since);
    return marked({ ...now, reason: `${now.reason} ${who} changed this after the ticket's work.` }, 'changed', sha);
  }
  if (loss) return afterLoss(now, then, loss, true, since);
  // What it cited still stands, so only the rest of the ticket's lines made the difference.
  return then.evidence.length > 0 ? then : now;
}
