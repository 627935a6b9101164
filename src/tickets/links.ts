import type { TicketLink } from '../domain/ticket.ts';
import type { PullToLink } from '../domain/tracker.ts';
import { inBody } from './linking/body.ts';
import { inCommit } from './linking/commits.ts';
import { disownsBranch, struckTextIn } from './linking/corrections.ts';
import { counts, inBranch, inSubject, type LinkVocabulary, type Mention } from './linking/mentions.ts';
import { ownLines } from './linking/own-words.ts';

type PullText = Pick<PullToLink, 'title' | 'body' | 'branch' | 'messages'>;

/** Commits that name more tickets than this are a release or a merge of branches, not work on a ticket. */
const MOST_FROM_COMMITS = 5;

/** The keys that the text strikes out, where they would otherwise have named a ticket. */
function struckKeys({ title, body }: PullText, vocabulary: LinkVocabulary): string[] {
  const lines = [title, body].flatMap(struckTextIn).flatMap((text) => [text, `Ticket: ${text}`]);
  return inBody(lines.join('\n\n'), vocabulary, false)
    .filter(counts)
    .map(({ key }) => key);
}

function distinct(chosen: Mention[], all: Mention[]): TicketLink[] {
  const partial = new Set(all.filter((one) => one.partial && counts(one)).map((one) => one.key.toLowerCase()));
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
  const written = [...title, ...body];
  const keysOf = (weight: Mention['weight']): string[] =>
    written.filter((one) => one.weight === weight).map(({ key }) => key);
  const disowned = [...keysOf('disowned'), ...struckKeys(pull, vocabulary)];
  const passing = keysOf('passing');
  // A branch may still carry the name of a ticket that was put right, or that this work only follows or undoes.
  const stale = new Set([...disowned, ...(keysOf('sure').length || /^revert\b/i.test(pull.title) ? passing : [])]);
  const branch = ownLines(pull.body, vocabulary.syntaxes).some(disownsBranch) ? [] : inBranch(pull.branch, vocabulary);
  const skipped = keysOf('skipped');
  const all = [...title, ...branch.filter(({ key }) => !stale.has(key)), ...body].filter(
    ({ key }) => !skipped.includes(key),
  );
  for (const weight of ['sure', 'likely']) {
    const chosen = all.filter((one) => one.weight === weight);
    if (chosen.length > 0) return distinct(chosen, all);
  }
  const setAside = new Set([...disowned, ...passing, ...skipped]);
  const commits = pull.messages
    .flatMap((message) => inCommit(message, vocabulary))
    .filter(({ key }) => !setAside.has(key));
  const links = distinct(commits, commits);
  return links.length > MOST_FROM_COMMITS ? [] : links;
}
