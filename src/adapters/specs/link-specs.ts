import { SPEC_SOURCE } from '../../domain/spec.ts';
import type { TicketLink } from '../../domain/ticket.ts';
import type { PullToLink } from '../../domain/tracker.ts';
import { inBody } from '../../tickets/linking/body.ts';
import { ownLines } from '../../tickets/linking/own-words.ts';
import { findLinks } from '../../tickets/links.ts';
import type { ListedSpec } from '../../tickets/specs/catalogue.ts';
import { pathsIn } from '../../tickets/specs/names.ts';
import { claimsProgress, onlyAmends, type SpecVersions } from '../../tickets/specs/scope.ts';
import { type RepositorySpecs, unlessBadInput } from './repository-specs.ts';
import { oneOf, onlyWritesSpecs } from './spec-ticket.ts';

const LABELS = ['spec', 'specification', 'story', 'openspec'];

/** More than this is a reorganisation, and none of them is read. */
const MOST_TOUCHED = 20;

export interface SpecLinks {
  links: TicketLink[];
  /** The specs that fit equally well, where none is linked for that reason. */
  candidates: string[];
}

const linkTo = (key: string, via: TicketLink['via']): TicketLink => ({ key, source: SPEC_SOURCE, via, partial: false });

async function namedInText(
  specs: RepositorySpecs,
  pull: PullToLink,
  phrases: readonly string[],
): Promise<TicketLink[]> {
  const vocabulary = { syntaxes: [specs.names.syntax], phrases: [...phrases, ...LABELS] };
  let links = findLinks(pull, vocabulary);
  if (links.length === 0) {
    const passing = inBody(pull.body, vocabulary, false).flatMap(({ key }) => specs.names.find(key));
    const paths = pathsIn(specs.layouts, ownLines(pull.body, vocabulary.syntaxes).join('\n'));
    const meant = new Set(
      paths.flatMap(specs.names.find).filter((one) => !one.layout.isTest && !passing.includes(one)),
    );
    links = meant.size === 1 ? [...meant].map(({ root }) => linkTo(root, 'body')) : [];
  }
  // A name that fits several specs stays as it is written, and reading it then says which they are.
  const resolved = links.slice(0, MOST_TOUCHED + 1).map(async (link) => {
    const spec = await oneOf(specs, link.key).catch(unlessBadInput);
    return spec ? { ...link, key: specs.names.keyOf(spec) } : link;
  });
  return Promise.all(resolved);
}

/** How strongly a change to a spec's files says that it delivers that spec. */
function claimOn(
  specs: RepositorySpecs,
  spec: ListedSpec,
  versions: SpecVersions | null,
): 'ticks' | 'edits' | 'tests' | null {
  if (!versions) return spec.layout.isTest ? null : 'edits';
  const { head, base, earlier } = versions;
  if (spec.layout.isTest) return head.ticket.asks.some(({ text }) => !earlier.includes(text)) ? 'tests' : null;
  if (claimsProgress(versions)) return 'ticks';
  if (onlyAmends(versions)) return null;
  // Filing a task for later, beside other work, is no start on it.
  return !base && head.status === 'planned' && !onlyWritesSpecs(specs, spec) ? null : 'edits';
}

/** The specs that the text names, or else the one that the change works on. Beside another ticket, it must tick tasks. */
export async function linkSpecs(
  specs: RepositorySpecs,
  pull: PullToLink,
  { phrases, alone }: { phrases: readonly string[]; alone: boolean },
): Promise<SpecLinks> {
  const named = await namedInText(specs, pull, phrases);
  if (named.length > 0 || /^revert\b/i.test(pull.title)) return { links: named, candidates: [] };
  const { touched, names } = specs;
  if (touched.length > MOST_TOUCHED) return { links: [], candidates: alone ? touched.map(names.keyOf) : [] };
  const claims = await Promise.all(
    touched.map(async (spec) => claimOn(specs, spec, await specs.versionsOf(spec).catch(unlessBadInput))),
  );
  const best = (alone ? (['ticks', 'edits', 'tests'] as const) : (['ticks'] as const)).find((one) =>
    claims.includes(one),
  );
  const keys = touched.filter((_, index) => claims[index] === best).map(names.keyOf);
  if (keys.length > 1) return { links: [], candidates: keys };
  return { links: keys.map((key) => linkTo(key, 'files')), candidates: [] };
}
