import { parseReference } from '../domain/reference.ts';

export const PREFIX = 'pr_agent:';
export const RESULTS = `${PREFIX}state:`;
const LAST_USE = `${PREFIX}used:`;
export const PROGRESS = `${PREFIX}standings:`;

/** `acme/shop#12` becomes `acme:shop:12`. */
const path = (name: string): string => name.replace(/[/#]/g, ':');

export const keys = {
  pullResult: (prKey: string): string => `${RESULTS}github:${path(prKey)}`,
  ticketResult: (key: string): string =>
    parseReference(key) ? `${RESULTS}issue:${path(key)}` : `${RESULTS}jira:${key}`,
  localResult: (hash: string): string => `${RESULTS}local:${hash}`,
  lastUse: (resultKey: string): string => LAST_USE + resultKey.slice(RESULTS.length),
  pull: (prKey: string): string => `${PREFIX}pull:${path(prKey)}`,
  head: (repository: string, sha: string): string => `${PREFIX}head:${path(repository)}:${sha}`,
  mode: (repository: string): string => `${PREFIX}mode:${path(repository)}:last`,
  answer: (repository: string, hash: string): string => `${PREFIX}answer:${path(repository)}:${hash}`,
  progress: (ticketKey: string): string => PROGRESS + ticketKey,
  workflows: (repository: string, sha: string): string => `${PREFIX}workflows:${path(repository)}:${sha}`,
  artifact: (repository: string, hash: string): string => `${PREFIX}artifact:${path(repository)}:${hash}`,
  installation: (id: number): string => `${PREFIX}installation:${id}`,
  routine: (name: string): string => `${PREFIX}routine:${name}`,
  removed: `${PREFIX}removed`,
  stats: `${PREFIX}stats`,
  ttlOverride: `${PREFIX}config:cache_ttl`,
  retentionOverride: `${PREFIX}config:retention_policy`,
};

/** The repository that a key's data comes from, or null. */
export function repositoryOfKey(key: string): string | null {
  const [, owner, name] =
    /^pr_agent:(?:(?:state|used):(?:github|issue)|pull|head|mode|answer|workflows|artifact):([^:]+):([^:]+):/.exec(
      key,
    ) ??
    /^pr_agent:standings:([^/]+)\/([^#]+)#/.exec(key) ??
    [];
  return owner ? `${owner}/${name}` : null;
}
