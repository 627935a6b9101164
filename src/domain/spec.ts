import type { SpecScope } from './ticket.ts';

/** The `source` of a spec in the repository. */
export const SPEC_SOURCE = 'repository';

/** Stored keys start with their repository, since two repositories may both have a `TASK-1`. */
export function parseSpecKey(key: string): { repository: string; name: string } | null {
  const [, repository, name] = /^([\w.-]+\/[\w.-]+):(.+)$/.exec(key) ?? [];
  return repository && name ? { repository, name } : null;
}

export function ownTextOf(tickets: readonly { spec?: SpecScope }[]): string[] {
  return tickets.flatMap(({ spec }) => spec?.ownText ?? []);
}

export const literalGlob = (path: string): string => path.replace(/[*?[\]\\]/g, '\\$&');
