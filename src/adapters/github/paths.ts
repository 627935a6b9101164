import { githubError } from './failures.ts';

/** A file's path or a ref as part of a URL. Names come from pull requests, so none may climb to another route. */
export function encodePath(path: string): string {
  const segments = path.split('/');
  if (segments.some((segment) => ['', '.', '..'].includes(segment))) throw misnamed(path, 'Check its spelling.');
  return segments.map(encodeURIComponent).join('/');
}

export function repositoryPath(name: string): string {
  if (!/^[\w.-]+\/[\w.-]+$/.test(name)) throw misnamed(name, 'Write a repository as OWNER/REPO.');
  return `/repos/${encodePath(name)}`;
}

function misnamed(name: string, fix: string): Error {
  return githubError('not-found', `Nothing on GitHub can be named ${JSON.stringify(name.slice(0, 100))}. ${fix}`);
}
