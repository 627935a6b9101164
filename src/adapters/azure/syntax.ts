import type { TicketSyntax } from '../../domain/tracker.ts';

const KEY = /(?<![\w/#&-])AB#([1-9]\d{0,8})(?!\w|\.\d)/gi;
// With one digit and no `#`, it is more likely the name of an A/B test.
const KEY_IN_BRANCH = /(?<![a-z\d])AB(?:#|[-_]?(?=\d\d))([1-9]\d{0,8})(?![a-z\d]|\.\d|-\d\d-\d\d\b)/gi;
const ID_IN_ADDRESS = /(?:\/_workitems\/edit\/|[?&]workitem=)([1-9]\d{0,8})(?!\w)/i;

export const workItemKey = (id: string | number): string => `AB#${id}`;

export const workItemIdOf = (key: string): string | undefined => /^AB#([1-9]\d{0,8})$/i.exec(key)?.[1];

/** An organisation has an older address too, on visualstudio.com. */
function inOneSpelling(url: string): string {
  return url.toLowerCase().replace(/^https:\/\/([\w-]+)\.visualstudio\.com/, 'https://dev.azure.com/$1');
}

/** `AB#123`, the same in a branch's name, and a work item's address. Ids are unique only within an organisation. */
export function workItemSyntax(organisationUrl: string | undefined): TicketSyntax {
  return {
    source: 'azure',
    linksInProse: true,
    inLine: (line) =>
      [...line.matchAll(KEY)].map(({ 0: whole, 1: id = '', index: start }) => ({
        key: workItemKey(id),
        start,
        end: start + whole.length,
      })),
    inUrl(url) {
      const ours = organisationUrl && inOneSpelling(url).startsWith(`${inOneSpelling(organisationUrl)}/`);
      const id = ours ? ID_IN_ADDRESS.exec(url)?.[1] : undefined;
      return id && workItemKey(id);
    },
    inBranch: (branch) => [...branch.matchAll(KEY_IN_BRANCH)].map(([, id = '']) => workItemKey(id)),
  };
}
