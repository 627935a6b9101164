/** A pull request or an issue. */
export interface Reference {
  repository: string;
  number: number;
}

export function isRepositoryName(text: string): boolean {
  return /^[\w-]+\/(?!\.\.?$)[\w.-]+$/.test(text);
}

/** Reads `owner/repo#12`. */
export function parseReference(key: string): Reference | null {
  const [, repository = '', number] = /^(.+)#([1-9]\d{0,9})$/.exec(key) ?? [];
  return isRepositoryName(repository) ? { repository, number: Number(number) } : null;
}

export function keyOf({ repository, number }: Reference): string {
  return `${repository}#${number}`;
}

export function isJiraKey(key: string): boolean {
  return /^[A-Z][A-Z0-9_]+-[1-9]\d*$/.test(key);
}

export function projectOf(jiraKey: string): string {
  return jiraKey.slice(0, jiraKey.lastIndexOf('-'));
}

/** Logins, labels and repository names ignore letter case. */
export function sameName(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase();
}
