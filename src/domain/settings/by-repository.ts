/** Whether `owner/name` fits a pattern in which `*` matches anything. Letter case is ignored, as on GitHub. */
export function matchesRepository(pattern: string, repository: string): boolean {
  const parts = pattern.split('*').map((part) => part.replace(/[^\w/-]/g, '\\$&'));
  return new RegExp(`^${parts.join('.*')}$`, 'i').test(repository);
}

/** All that a setting such as `jira.projects` grants to one repository. */
export function grantedTo(repository: string, grants: Record<string, string[]>): string[] {
  const granted = Object.entries(grants).flatMap(([pattern, list]) =>
    matchesRepository(pattern, repository) ? list : [],
  );
  return [...new Set(granted)];
}
