import { mergeSeen } from '../../analysis/policy/criteria-changes.ts';
import type { IssueComment, PullRequest } from '../../domain/forge.ts';
import { NO_OVERRIDES, type Overrides } from '../../domain/overrides.ts';
import type { PullMemory, Quoted } from '../../domain/pull-memory.ts';
import { notesOf, type Task, wasCausedBy } from '../../domain/work.ts';
import type { PullFacts } from '../facts.ts';
import { readMarker } from '../markers/marker.ts';
import { placeOf, pullMarkerSchema } from '../markers/pull-marker.ts';
import { markedComments } from '../markers/pull-thread.ts';

function mergeOverrides(stored: Overrides, marked: Overrides): Overrides {
  const later = marked.heard > stored.heard || marked.asked > stored.asked ? marked : stored;
  return {
    ...later,
    shown: later.shown ?? marked.shown,
    seen: mergeSeen(marked.seen ?? [], stored.seen ?? []),
    linked: [...new Set([...stored.linked, ...marked.linked])],
  };
}

function mergeQuoted(...quoted: (Quoted | undefined)[]): Quoted {
  return {
    tickets: [...new Set(quoted.flatMap((some) => some?.tickets ?? []))],
    inPrivate: quoted.some((some) => some?.inPrivate && some.tickets.length > 0),
  };
}

/** What earlier runs left, in the state and in our comment's marker. Either may have been lost. */
export function recall(
  { pull, comments }: { pull: PullRequest; comments: IssueComment[] },
  stored: PullMemory | null,
  task: Task,
  markerSecret: string,
): Pick<PullFacts, 'memory' | 'said'> {
  const [ours] = markedComments(comments, 'report');
  const marked = ours && readMarker(ours.marker, pullMarkerSchema, placeOf(pull), markerSecret);
  const trusted = marked?.trusted ? marked.data : null;
  const predates = notesOf(task, 'swept').some((note) => note.predatesInstallation);
  const memory: PullMemory = {
    ledger: mergeOverrides(stored?.ledger ?? NO_OVERRIDES, trusted?.ledger ?? NO_OVERRIDES),
    head: stored?.head.sha === pull.headSha ? stored.head : { sha: pull.headSha, seenAt: new Date().toISOString() },
    checkedSha: stored?.checkedSha ?? null,
    checks: stored?.checks ?? [],
    quoted: mergeQuoted(stored?.quoted, marked?.data.quoted),
    announced: stored?.announced ?? {},
    quiet: !wasCausedBy(task, 'event') && (stored?.quiet ?? predates),
  };
  return { memory, said: trusted?.said ?? null };
}
