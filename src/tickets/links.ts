import type { TicketLink } from '../domain/ticket.ts';
import type { PullToLink } from '../domain/tracker.ts';
import { inBody, inBranch, inSubject, type LinkVocabulary, type Mention } from './linking/mentions.ts';

type PullText = Pick<PullToLink, 'title' | 'body' | 'branch' | 'subjects'>;

/** Commits that name more tickets than this are a release or a merge of branches, not work on a ticket. */
const MOST_FROM_COMMITS = 5;

function distinct(chosen: Mention[], all: Mention[]): TicketLink[] {
  const partial = new Set(
    all.filter((one) => one.partial && one.weight !== 'passing').map((one) => one.key.toLowerCase()),
  );
  const links = new Map<string, TicketLink>();
  for (const { key, source, via } of chosen) {
    const id = key.toLowerCase();
    if (!links.has(id)) links.set(id, { key, source, via, partial: partial.has(id) });
  }
  return [...links.values()];
}

/** The tickets that a pull request sets out to deliver, each once, with the first place that names it. */
export function findLinks(pull: PullText, vocabulary: LinkVocabulary): TicketLink[] {
  // A release tool's pull request lists work that is already merged.
  if (/^(?:release-please--|changeset-release\/|release-plz-)/.test(pull.branch)) return [];
  const title = inSubject(pull.title, 'title', vocabulary);
  const body = inBody(pull.body, vocabulary, /^(?:dependabot|renovate)\//.test(pull.branch));
  const passing = new Set([...title, ...body].filter((one) => one.weight === 'passing').map((one) => one.key));
  const named = [...title, ...body].some((one) => one.weight === 'sure');
  // A branch may still carry the name of the ticket that this work only follows or undoes.
  const stale = (one: Mention): boolean => passing.has(one.key) && (named || /^revert\b/i.test(pull.title));
  const all = [...title, ...inBranch(pull.branch, vocabulary).filter((one) => !stale(one)), ...body];
  for (const weight of ['sure', 'likely']) {
    const chosen = all.filter((one) => one.weight === weight);
    if (chosen.length > 0) return distinct(chosen, all);
  }
  const commits = pull.subjects
    .filter((subject) => !/^merged? (?:pull request|pr|branch|remote|tag|in|\S+ into)\b/i.test(subject))
    .flatMap((subject) => inSubject(subject, 'commit', vocabulary))
    .filter((one) => one.weight === 'sure' && !passing.has(one.key));
  const links = distinct(commits, commits);
  return links.length > MOST_FROM_COMMITS ? [] : links;
}
