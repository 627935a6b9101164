import type { GitCache } from '../../adapters/git/git-cache.ts';
import { CHECK_NAME } from '../../domain/check.ts';
import { InputError, ServiceError } from '../../domain/errors.ts';
import type { BranchComparison, Forge, PullRequest, RepositoryApi } from '../../domain/forge.ts';
import { keyOf, type Reference } from '../../domain/reference.ts';
import type { PullToLink, Tracker } from '../../domain/tracker.ts';
import { installationOf, type Task } from '../../domain/work.ts';
import type { State } from '../../state/state.ts';
import { keysOf, type Linked, type PullFacts } from '../facts.ts';
import { mayQuote, readLinkedTickets } from './linked-tickets.ts';
import { gatherCommands, gatherSkipLabels } from './maintainers.ts';
import { recall } from './memory.ts';
import { filesOfPull } from './pull-change.ts';
import { gatherRules } from './rules.ts';

export interface PullSources {
  trackers: readonly Tracker[];
  state: Pick<State, 'pulls' | 'modes'>;
  github: Forge;
  gitCache: GitCache;
  /** Signs our comments' markers. */
  markerSecret: string;
}

/** Once merged, the base branch holds the head, so only the recorded base shows what the change was. */
export function compareWithBase(api: RepositoryApi, pull: PullRequest): Promise<BranchComparison> {
  return api.compare(pull.state === 'open' ? pull.baseRef : pull.baseSha, pull.headSha);
}

export function pullToLink(pull: PullRequest, messages: string[], installation?: number): PullToLink {
  const { title, body, headRef: branch, number, repository } = pull;
  return {
    repository: repository.name,
    private: repository.private,
    number,
    title,
    body,
    branch,
    messages,
    installation,
  };
}

const isTransient = (failure: unknown): boolean => failure instanceof ServiceError && failure.transient;

const NOTHING_LINKED: Linked = { tickets: [], help: [], unmapped: [] };

/** Linking may need a fetch, or meet a limit. Its failure must keep neither a `/pass` nor a withdrawal waiting. */
async function linkedOrFailure(linking: Promise<Linked>): Promise<{ linked: Linked; linkFailure?: Error }> {
  try {
    return { linked: await linking };
  } catch (error) {
    if (!(error instanceof ServiceError || error instanceof InputError)) throw error;
    return { linked: NOTHING_LINKED, linkFailure: error };
  }
}

/** A ticket that the pull request has unlinked is still quoted in its older checks, so it is still watched. */
async function gatherHiddenTickets(
  sources: Pick<PullSources, 'trackers'>,
  linker: PullToLink,
  quoted: readonly string[],
  { tickets }: Linked,
): Promise<{ hidden: string[]; failures: unknown[] }> {
  const present = tickets.flatMap(keysOf);
  const unlinked = quoted.filter((key) => !present.includes(key));
  const answers = await Promise.allSettled(unlinked.map((key) => mayQuote(sources, key, linker)));
  return {
    hidden: unlinked.filter((_, index) => answers[index]?.status === 'fulfilled' && !answers[index].value),
    failures: answers.flatMap((answer) => (answer.status === 'rejected' ? answer.reason : [])),
  };
}

/** Reads a pull request afresh, with its settings, comments and tickets. */
export async function gatherPull(sources: PullSources, reference: Reference, task: Task): Promise<PullFacts> {
  const { github, state, markerSecret } = sources;
  const installation = installationOf(task);
  const api = github.repository(reference.repository, installation);
  const [pull, rules, comments] = await Promise.all([
    api.pull(reference.number),
    gatherRules(state.modes, api, reference.repository),
    api.comments(reference.number),
  ]);
  const key = keyOf({ repository: pull.repository.name, number: pull.number });
  const { memory, said } = recall({ pull, comments }, await state.pulls.get(key), task, markerSecret);
  const [[compared], checks, newCommands, skipLabels] = await Promise.all([
    Promise.allSettled([compareWithBase(api, pull)]),
    api.ownChecks(pull.headSha, CHECK_NAME),
    pull.state === 'open' ? gatherCommands(api, { pull, comments }, memory.ledger, task) : [],
    gatherSkipLabels(api, pull, rules),
  ]);
  const comparison = compared.status === 'fulfilled' ? compared.value : null;
  const files = comparison ? filesOfPull(sources.gitCache, { api, pull }, comparison, rules.specs) : undefined;
  const linker = { ...pullToLink(pull, comparison?.messages ?? [], installation), files };
  const { linked, linkFailure } = await linkedOrFailure(readLinkedTickets(sources, linker, rules));
  const { hidden, failures } = await gatherHiddenTickets(sources, linker, memory.quoted.tickets, linked);
  const outage = [...linked.tickets.map(({ failure }) => failure), ...failures].find(isTransient);
  return {
    key,
    installation,
    pull,
    enforce: rules.mode === 'enforce',
    notes: task.notes,
    checks,
    rules,
    comments,
    said,
    memory,
    linked,
    newCommands,
    skipLabels,
    hiddenTickets: hidden,
    mergeBase: comparison && !linkFailure ? comparison.mergeBase : null,
    failure: compared.status === 'rejected' ? compared.reason : (linkFailure ?? outage),
  };
}
