import type { TicketLink } from '../domain/ticket.ts';
import { inBody, inBranch, inSubject, type Mention, type Reading } from './linking/mentions.ts';

export interface PullText {
  repository: string;
  title: string;
  body: string;
  branch: string;
  /** The first line of each commit's message. */
  subjects: readonly string[];
}

export interface LinkOptions {
  /** The Jira projects that the repository may read. */
  projects: readonly string[];
  /** The repository's own closing phrases, besides "fixes" and the like. */
  phrases: readonly string[];
  githubHost: string;
}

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

function linksOf(pull: PullText, reading: Reading): TicketLink[] {
  // A release tool's pull request lists work that is already merged.
  if (/^(?:release-please--|changeset-release\/|release-plz-)/.test(pull.branch)) return [];
  const title = inSubject(pull.title, 'title', reading);
  const body = inBody(pull.body, reading, /^(?:dependabot|renovate)\//.test(pull.branch));
  const passing = new Set([...title, ...body].filter((one) => one.weight === 'passing').map((one) => one.key));
  const named = [...title, ...body].some((one) => one.weight === 'sure');
  // A branch may still carry the name of the ticket that this work only follows or undoes.
  const stale = (one: Mention): boolean => passing.has(one.key) && (named || /^revert\b/i.test(pull.title));
  const all = [...title, ...inBranch(pull.branch, reading).filter((one) => !stale(one)), ...body];
  for (const weight of ['sure', 'likely']) {
    const chosen = all.filter((one) => one.weight === weight);
    if (chosen.length > 0) return distinct(chosen, all);
  }
  const commits = pull.subjects
    .filter((subject) => !/^merged? (?:pull request|pr|branch|remote|tag|in|\S+ into)\b/i.test(subject))
    .flatMap((subject) => inSubject(subject, 'commit', reading))
    .filter((one) => one.weight === 'sure' && !passing.has(one.key));
  const links = distinct(commits, commits);
  return links.length > MOST_FROM_COMMITS ? [] : links;
}

/** The tickets that a pull request sets out to deliver, each once, with the first place that names it. */
export function findLinks(pull: PullText, options: LinkOptions): TicketLink[] {
  const projects = new Set(options.projects.map((project) => project.toUpperCase()));
  return linksOf(pull, {
    ...options,
    repository: pull.repository,
    isProject: (name) => projects.has(name.toUpperCase()),
  });
}

const NOT_PROJECTS = new Set(
  `UTF UCS SHA MD CRC AES RSA DES HMAC TLS SSL HTTP IPV OAUTH ISO IEC IEEE RFC ECMA ES PEP JEP JSR KEP KIP BIP EIP ERC ADR
  CVE CWE GHSA RUSTSEC OWASP WCAG FIPS NIST SOC PCI GPL LGPL AGPL BSD MIT MPL CC APACHE CP LATIN WINDOWS WIN BASE INT ARM X86
  JDK JAVA NODE PHP PYTHON NET IOS IE GPT LLAMA COVID UTC GMT EAN GH PR ISSUE ISSUES AC FY Q1 Q2 Q3 Q4 PART STEP PHASE TOP
  WIP RC V1 V2 V3 FIX HOTFIX PATCH RELEASE SPRINT TASK`.split(/\s+/),
);

/** Keys that are very probably Jira tickets, of projects that the repository may not read. */
export function unmappedKeys(pull: PullText, options: LinkOptions): string[] {
  const mapped = new Set(options.projects.map((project) => project.toUpperCase()));
  const unmapped = (name: string): boolean => !mapped.has(name.toUpperCase()) && !NOT_PROJECTS.has(name.toUpperCase());
  const inCapitals = (name: string): boolean => /^[A-Z][A-Z\d]+$/.test(name) && unmapped(name);
  const reading = { ...options, repository: pull.repository, isProject: inCapitals };
  // In a title, a key leads, ends, stands in brackets or follows a keyword. Elsewhere it may be a part number.
  const placed = ({ key }: Mention): boolean =>
    new RegExp(`(?:^\\W*|[[(]|[,:] |\\b(?:fix|close|resolve)\\w* )${key}\\b|\\b${key}\\W*$`, 'i').test(
      pull.title.slice(0, 1000),
    );
  const found = [
    ...inSubject(pull.title, 'title', reading).filter(placed),
    ...inBranch(pull.branch, reading),
    ...inBody(pull.body, reading, false).filter((one) => one.via === 'url' || one.weight === 'sure'),
  ];
  return [...new Set(found.filter((one) => one.source === 'jira' && one.weight !== 'passing').map((one) => one.key))];
}
