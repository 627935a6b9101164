import { type Commit, toldBy } from '../../adapters/git/history/commits.ts';
import { ServiceError } from '../../domain/errors.ts';
import type { PullRequest, RepositoryApi } from '../../domain/forge.ts';
import type { Overrides } from '../../domain/overrides.ts';
import { keyOf, sameName } from '../../domain/reference.ts';
import type { Signals, TicketToVerify } from '../../domain/verdict.ts';
import { plural } from '../../report/text.ts';
import type { State } from '../../state/state.ts';
import { gatherSignals } from '../gather/pull-change.ts';
import { readMarker } from '../markers/marker.ts';
import { placeOf, pullMarkerSchema } from '../markers/pull-marker.ts';
import { markedComments } from '../markers/pull-thread.ts';

/** What GitHub and the state know of a merged pull request. */
export interface PullRecord {
  number: number;
  /** Null where GitHub was not asked, or did not answer. */
  pull: PullRequest | null;
  overrides: Overrides | null;
  /** False for overrides from a comment whose signature could not be checked, or does not hold. */
  trusted: boolean;
}

export interface PullRecords {
  /** Null for a commit that merged no pull request. */
  of(commit: Commit): Promise<PullRecord | null>;
  /** The merge commits of recent pull requests whose title, description or branch fits. */
  mergesMentioning(pattern: RegExp): Promise<string[]>;
  /** The CI results and reviews that a ticket's criteria ask about. */
  signalsFor(ticket: TicketToVerify, pull: PullRequest | null | undefined): Promise<Signals>;
  /** What could not be learnt about those that were asked for. */
  notices(): string[];
  /** Whether GitHub failed for some, so that a rejection may have been missed. */
  hadOutage(): boolean;
}

export interface RecordSources {
  origin: string | null;
  stored: State['pulls'];
  /** The repository on GitHub, or why it cannot be asked. */
  api: RepositoryApi | string;
  markerSecrets: readonly string[];
}

type Marked = Pick<PullRecord, 'overrides' | 'trusted'>;

const MOST_SEARCHED = 1000;
const NOTHING: Marked = { overrides: null, trusted: true };

async function inComment(api: RepositoryApi, pull: PullRequest, secrets: readonly string[]): Promise<Marked> {
  // With a person's token no comment is "ours", so a bot's counts too, and the signature decides.
  const comments = (await api.comments(pull.number)).map((one) => ({ ...one, ours: one.ours || one.byBot }));
  const markers = markedComments(comments, 'report').map(({ marker }) => marker);
  const read = (secret: string) =>
    markers.flatMap((marker) => readMarker(marker, pullMarkerSchema, placeOf(pull), secret) ?? []);
  const signed = secrets.flatMap(read).find(({ trusted }) => trusted);
  const found = signed ?? read('')[0];
  return found ? { overrides: found.data.ledger, trusted: found === signed } : NOTHING;
}

/** A fork's history holds the numbers of another repository's pull requests. A cherry-pick keeps the title. */
const isMergedBy = (pull: PullRequest, commit: Commit): boolean =>
  pull.state === 'merged' &&
  (pull.mergeCommitSha === commit.sha ||
    commit.parents.includes(pull.headSha) ||
    sameName(pull.title.trim(), toldBy(commit).title));

export function openPullRecords({ origin, stored, api, markerSecrets }: RecordSources): PullRecords {
  const records = new Map<string, Promise<PullRecord>>();
  const unseen = new Map<number, string>();
  const forgotten = new Set<number>();
  const unsigned = new Set<number>();
  let outage = false;

  async function onGitHub(commit: Commit, number: number): Promise<(Marked & { pull: PullRequest }) | string> {
    if (typeof api === 'string') return api;
    try {
      const pull = await api.pull(number);
      if (!isMergedBy(pull, commit)) return `Those numbers are other pull requests in ${origin}.`;
      return { pull, ...(await inComment(api, pull, markerSecrets)) };
    } catch (error) {
      if (!(error instanceof ServiceError)) throw error;
      outage ||= error.transient;
      return error.message;
    }
  }

  async function read(commit: Commit, number: number): Promise<PullRecord> {
    const memory = origin ? await stored.get(keyOf({ repository: origin, number })) : null;
    const found = await onGitHub(commit, number);
    const marked = typeof found === 'string' ? { pull: null, ...NOTHING } : found;
    if (typeof found === 'string') unseen.set(number, found);
    if (!memory && !marked.pull) forgotten.add(number);
    const isNewer = marked.trusted && (marked.overrides?.asked ?? 0) > (memory?.ledger.asked ?? 0);
    if (memory && !isNewer) return { number, pull: marked.pull, overrides: memory.ledger, trusted: true };
    if (!marked.trusted && marked.overrides?.asked) unsigned.add(number);
    return { number, ...marked };
  }

  return {
    async of(commit) {
      const { number } = toldBy(commit);
      if (!number) return null;
      const record = records.get(commit.sha) ?? read(commit, number);
      records.set(commit.sha, record);
      return record;
    },
    async mergesMentioning(pattern) {
      const pulls = typeof api === 'string' ? [] : await api.mergedPulls(MOST_SEARCHED);
      return pulls
        .filter(({ title, body, headRef }) => pattern.test([title, body, headRef].join('\n')))
        .flatMap(({ mergeCommitSha }) => mergeCommitSha ?? []);
    },
    async signalsFor(ticket, pull) {
      return pull && typeof api !== 'string' ? gatherSignals(api, pull, [ticket]) : { ci: null, reviews: null };
    },
    hadOutage: () => outage,
    notices() {
      const [cause] = unseen.values();
      const missed = `Descriptions, CI results and reviews could not be read for ${plural(unseen.size, 'pull request')}.`;
      const lost = forgotten.size
        ? ` Overrides could not be read for ${forgotten.size === unseen.size ? 'them either' : `${forgotten.size} of them`}.`
        : '';
      const doubted = `The overrides of ${plural(unsigned.size, 'pull request')} are listed but do not count, because the signature of the app's comment could not be verified. That takes the key or secret that signed it, or the app's state.`;
      return [...(cause ? [`${missed}${lost} ${cause}`] : []), ...(unsigned.size ? [doubted] : [])];
    },
  };
}
