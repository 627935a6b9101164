import { messageOfCommit } from '../../adapters/git/history/commits.ts';
import { type Landing, landingsWithin, stepsChanging } from '../../adapters/git/history/landings.ts';
import type { State } from '../../state/state.ts';
import type { Found } from './find-ticket.ts';
import type { Release } from './release.ts';

/** Matches every spelling of a key, and more: `SHOP-142` also as `shop_142`, and `acme/shop#7` as `#7` or `issue-7`. */
function spellingsOf(key: string): string {
  const words = key.match(/\p{L}+|\d+/gu) ?? [];
  const loosely = (some: string[]): string => some.map((word) => word.replace(/^0*(?=\d)/, '0*')).join('[\\W_]{0,2}');
  if (key.includes('#')) return `(?:#|(?:gh|issues?|ab|edit)[\\W_]?)${words.at(-1)}(?!\\d)`;
  const numbers = words.filter((word) => /\d/.test(word));
  const alias = numbers.length ? `|(?:task|story|spec)[\\W_]{0,2}${loosely(numbers)}` : '';
  return `(?:${loosely(words)}${alias})(?!\\d)`;
}

/**
 * The landings that may be work on these tickets: they or their pull requests mention one, they change its spec, or the
 * state knows them. Linking is too slow to try on a whole history, so it decides only among these.
 */
export async function landingsAbout(
  { repository, pulls }: Release,
  progress: State['progress'],
  landings: readonly Landing[],
  tickets: readonly Found[],
): Promise<Landing[]> {
  const tip = landings.at(-1)?.commit.sha;
  if (!tip || tickets.length === 0) return [];
  const specPaths = tickets.flatMap(({ ticket }) => ticket?.spec?.path ?? []);
  const keys = tickets.flatMap(({ key, ticket }) => [key, ...(ticket?.formerKeys ?? [])]);
  const mention = new RegExp(keys.map(spellingsOf).join('|'), 'i');
  const [changing, described, stored] = await Promise.all([
    stepsChanging(repository, tip, specPaths),
    pulls.mergesMentioning(mention),
    Promise.all(tickets.map(({ key }) => progress.list(key))),
  ]);
  const known = new Set([...changing, ...described, ...stored.flat().flatMap(({ merge }) => merge?.sha ?? [])]);
  return landings.filter((landing) =>
    landingsWithin(landing).some(({ commit }) => known.has(commit.sha) || mention.test(messageOfCommit(commit))),
  );
}
