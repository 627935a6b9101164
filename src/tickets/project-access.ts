import { ServiceError } from '../domain/errors.ts';
import { sameName } from '../domain/reference.ts';
import { grantedTo } from '../domain/settings/by-repository.ts';
import type { Asker, Audience } from '../domain/tracker.ts';

export interface ProjectRules {
  /** The tracker's name, which is also its section of the settings. */
  source: string;
  /** Its name for readers, such as `Jira`. */
  label: string;
  /** Its word for a project. The plural names the setting that holds `grants`. */
  noun: string;
  grants: Record<string, string[]>;
  quoteInPublic: readonly string[];
  quoteRestricted: readonly string[];
  readsAnyProject: boolean;
}

export const hasProject = (projects: readonly string[], project: string): boolean =>
  projects.some((one) => sameName(one, project));

export function mappedProjects(grants: ProjectRules['grants']): string[] {
  return [...new Set(Object.values(grants).flat())];
}

/** Whoever opens a pull request chooses the key, and the token is not theirs. So the operator maps what it may read. */
export function requireMapped(rules: ProjectRules, project: string, { repository }: Asker): void {
  if (!repository || rules.readsAnyProject || hasProject(grantedTo(repository, rules.grants), project)) return;
  const { source, noun } = rules;
  const fix = `The app's operator can add it under \`${source}.${noun}s\`.`;
  throw new ServiceError(source, 'forbidden', `It is in a ${noun} that this repository may not read. ${fix}`);
}

/** The setting that would let these readers see a ticket of this project, or null if they already may. */
export function settingToQuote(
  { source, quoteInPublic, quoteRestricted }: ProjectRules,
  { project, restricted }: { project: string; restricted: boolean },
  audience: Audience,
): string | null {
  if (restricted && !hasProject(quoteRestricted, project)) return `${source}.quote_restricted`;
  return audience.private || hasProject(quoteInPublic, project) ? null : `${source}.quote_in_public`;
}

/** Tells the operator how to let a repository read a project. */
export function howToMap({ source, noun }: ProjectRules, repository: string, project: string): string {
  return `The app's operator can add \`"${repository}": [${project}]\` under \`${source}.${noun}s\` in \`config.yml\`.`;
}
