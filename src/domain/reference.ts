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

/** `SHOP` of `SHOP-142`. */
export function projectOf(key: string): string {
  return key.slice(0, key.lastIndexOf('-'));
}

/** Logins, labels and repository names ignore letter case. */
export function sameName(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase();
}
