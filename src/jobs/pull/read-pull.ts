import { mergeSeen } from '../../analysis/policy/criteria-changes.ts';
import type { IssueComment, PullRequest, RepositoryApi } from '../../domain/forge.ts';
import { NO_OVERRIDES, type Overrides } from '../../domain/overrides.ts';
import { keyOf, type Reference } from '../../domain/reference.ts';
import { installationOf, notesOf, type Task, wasCausedBy } from '../../domain/work.ts';
import type { PullMemory, Quoted } from '../../state/state.ts';
import { readMarker } from '../publish/marker.ts';
import type { Said } from '../publish/publish-rule.ts';
import { pullMarkerSchema } from '../publish/pull-marker.ts';
import { markedComments } from '../publish/pull-thread.ts';
import type { Services } from '../services.ts';
import { type Rules, readRules } from './read-rules.ts';

/** A pull request as one run sees it. */
export interface PullView {
  key: string;
  api: RepositoryApi;
  installation: number | undefined;
  pull: PullRequest;
  rules: Rules;
  enforce: boolean;
  comments: IssueComment[];
  /** What our comment last said, if we can tell. */
  said: Said | null;
  /** From the state and the comment's marker, whichever knows more. */
  memory: PullMemory;
}

function later(stored: Overrides, marked: Overrides): Overrides {
  const ledger = marked.heard > stored.heard || marked.asked > stored.asked ? marked : stored;
  return {
    ...ledger,
    shown: ledger.shown ?? marked.shown,
    seen: mergeSeen(marked.seen ?? [], stored.seen ?? []),
    linked: [...new Set([...stored.linked, ...marked.linked])],
  };
}

function union(...quoted: (Quoted | undefined)[]): Quoted {
  return {
    tickets: [...new Set(quoted.flatMap((some) => some?.tickets ?? []))],
    inPrivate: quoted.some((some) => some?.inPrivate && some.tickets.length > 0),
  };
}

export async function readPull(services: Services, reference: Reference, task: Task): Promise<PullView> {
  const { github, state, markerSecret } = services;
  const installation = installationOf(task);
  const api = github.repository(reference.repository, installation);
  const [pull, rules, comments] = await Promise.all([
    api.pull(reference.number),
    readRules(state, api, reference.repository),
    api.comments(reference.number),
  ]);
  const key = keyOf({ repository: pull.repository.name, number: pull.number });
  const stored = await state.pulls.get(key);
  const [ours] = markedComments(comments, 'report');
  const marked = ours && readMarker(ours.marker, pullMarkerSchema, placeOf(pull), markerSecret);
  const trusted = marked?.trusted ? marked.data : null;
  const predates = notesOf(task, 'swept').some((note) => note.predatesInstallation);
  const memory: PullMemory = {
    ledger: later(stored?.ledger ?? NO_OVERRIDES, trusted?.ledger ?? NO_OVERRIDES),
    head: stored?.head.sha === pull.headSha ? stored.head : { sha: pull.headSha, seenAt: new Date().toISOString() },
    checkedSha: stored?.checkedSha ?? null,
    checks: stored?.checks ?? [],
    quoted: union(stored?.quoted, marked?.data.quoted),
    announced: stored?.announced ?? {},
    quiet: !wasCausedBy(task, 'event') && (stored?.quiet ?? predates),
  };
  return {
    key,
    api,
    installation,
    pull,
    rules,
    enforce: rules.mode === 'enforce',
    comments,
    said: trusted?.said ?? null,
    memory,
  };
}

/** Names the pull request in a marker's signature, in a way that survives renaming its repository. */
export function placeOf({ number, createdAt }: PullRequest): string {
  return `pull request ${number} of ${createdAt}`;
}
