import { InputError } from '../../domain/errors.ts';
import { parseSpecKey, SPEC_SOURCE } from '../../domain/spec.ts';
import type { TicketLink } from '../../domain/ticket.ts';
import type { Linking, PullFiles, PullToLink, Tracker, TrackerKind } from '../../domain/tracker.ts';
import { placeAmong } from '../../tickets/specs/catalogue.ts';
import { hasSpecNumber, pathsIn } from '../../tickets/specs/names.ts';
import { linkSpecs } from './link-specs.ts';
import { layoutsFor, openSpecs, type RepositorySpecs } from './repository-specs.ts';
import { oneOf, ticketOfSpec } from './spec-ticket.ts';

const MOST_NAMED = 10;

/** Linking and reading share one listing of the commits. */
const opened = new WeakMap<PullFiles, Promise<RepositorySpecs>>();

function specsIn(files: PullFiles): Promise<RepositorySpecs> {
  const specs = opened.get(files) ?? openSpecs(files, files.specPatterns);
  opened.set(files, specs);
  return specs;
}

/** Listing the commits costs a fetch, so it waits for a sign of a spec in what is known already. */
async function mayHaveSpec(
  { title, branch, body, messages }: PullToLink,
  files: PullFiles,
  alone: boolean,
): Promise<boolean> {
  const layouts = layoutsFor(files.specPatterns).filter(({ isTest }) => alone || !isTest);
  if ([title, branch].some(hasSpecNumber) || pathsIn(layouts, [title, body, ...messages].join('\n')).length > 0)
    return true;
  if ((await files.changed()).some((path) => placeAmong(layouts, path))) return true;
  if (!alone) return false;
  if (files.specPatterns.length > 0 || [body, ...messages].some(hasSpecNumber)) return true;
  const top = await files.topLevel();
  return layouts.some(({ folders = [] }) => folders.some((folder) => top.includes(folder)));
}

function linking(pull: PullToLink, phrases: readonly string[]): Linking {
  let candidates: string[] = [];
  async function find(alone: boolean): Promise<TicketLink[]> {
    if (!pull.files || !(await mayHaveSpec(pull, pull.files, alone))) return [];
    const found = await linkSpecs(await specsIn(pull.files), pull, { phrases, alone });
    candidates = found.candidates;
    // Only a pull request's result is stored beside those of other repositories.
    return found.links.map((link) => (pull.number ? { ...link, key: `${pull.repository}:${link.key}` } : link));
  }
  return {
    alongside: () => find(false),
    fallback: () => find(true),
    obstacle() {
      if (candidates.length === 0) return undefined;
      const more = candidates.length > MOST_NAMED ? ` and ${candidates.length - MOST_NAMED} more` : '';
      const names = candidates.slice(0, MOST_NAMED).map((name) => `\`${name}\``);
      return `Several specs fit this change: ${names.join(', ')}${more}. Name the one that it delivers.`;
    },
  };
}

const tracker: Tracker = {
  name: SPEC_SOURCE,
  connected: true,
  // Whoever reads a pull request can read its repository's files.
  hasPublicTickets: true,
  withheldBy: () => null,
  keyOf: (text) => (parseSpecKey(text) ? text : null),
  linking,
  has: async (key, { files }) => files !== undefined && (await specsIn(files)).names.find(key).length > 0,
  async read(key, { files }) {
    if (!files) throw new InputError(`${key} is a spec in a repository. Name its file with --ticket-file.`);
    const specs = await specsIn(files);
    const spec = await oneOf(specs, parseSpecKey(key)?.name ?? key);
    const ticket = await ticketOfSpec(specs, spec, parseSpecKey(key) ? key : specs.names.keyOf(spec));
    return { ticket, criteriaEdits: [] };
  },
};

/** Specs that are kept in the repository. They change only with a push, so there is no webhook. */
export const repositorySpecs: TrackerKind = { variables: [], open: () => tracker };
