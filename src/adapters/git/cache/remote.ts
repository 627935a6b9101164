import { type FailureKind, ServiceError } from '../../../domain/errors.ts';
import { withConfig } from '../run/environment.ts';
import { GitError } from '../run/git-error.ts';
import { type GitPlace, runGit } from '../run/spawn-git.ts';

export interface Remote {
  /** `owner/repo`. */
  name: string;
  cloneUrl: string;
  /** The value of an Authorization header. */
  authorization: string | null;
}

export type Fetch = (wants: readonly string[], options: string[]) => Promise<void>;

// Git gives one exit status for every failure, so only its words (kept English by LC_ALL) tell them apart.
const FAILURES: [RegExp, FailureKind, string][] = [
  [/could not read Username|Authentication failed|error: 401/, 'unauthorized', 'the token was refused. Renew it'],
  [/error: 403/, 'forbidden', 'access is forbidden. Grant read access to its contents'],
  [/repository '.*' not found|error: 404/, 'not-found', 'it was not found. Check its name, and access to it'],
  [/error: 429/, 'rate-limited', 'the server asks us to slow down. Try again later'],
  [/error: 30\d/, 'unavailable', 'it has moved. Try again, with its new address'],
  [/not our ref|couldn't find remote ref/, 'unavailable', 'the server does not have the commit yet. Try again shortly'],
];
const NETWORK = /unable to access|RPC failed|hung up|early EOF|unexpected disconnect|remote error|is this a git repo/;

function originOf({ name, cloneUrl }: Remote): string {
  const url = URL.canParse(cloneUrl) ? new URL(cloneUrl) : null;
  if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password) return url.origin;
  throw new ServiceError('git', 'bad-reply', `The clone URL of ${name} must be HTTP or HTTPS, with no credentials.`);
}

/** Git may repeat what a server said, and a server may repeat the header. */
function withoutSecret(text: string, authorization: string | null): string {
  const credential = authorization?.split(' ').at(-1);
  if (!credential) return text;
  const password = /^basic /i.test(authorization ?? '') && Buffer.from(credential, 'base64').toString().split(':')[1];
  return (password ? text.replaceAll(password, '***') : text).replaceAll(credential, '***');
}

/** A GitError remains only where the cause may lie in our cache, or in what we asked for. */
function explain(error: GitError, remote: Remote): ServiceError {
  const clean = new GitError('fetch', withoutSecret(error.stderr, remote.authorization));
  const known = FAILURES.find(([pattern]) => pattern.test(error.stderr));
  if (known) return new ServiceError('git', known[1], `Cannot fetch ${remote.name}: ${known[2]}.`);
  if (refusesFilter(error) || !NETWORK.test(error.stderr)) return clean;
  return new ServiceError('git', 'unavailable', `Cannot fetch ${remote.name}: ${clean.message}`);
}

export function refusesFilter(error: unknown): boolean {
  return error instanceof GitError && /filter.{0,40} not (supported|allowed|negotiated)/.test(error.stderr);
}

export function refusesIds(error: unknown): boolean {
  return error instanceof GitError && error.stderr.includes('does not allow request for unadvertised object');
}

/**
 * Only this fetch knows of the remote, through its environment. The token is thus in no file or command line,
 * and no other git command can start fetching objects one by one.
 */
export function createFetch(place: GitPlace, remote: Remote, timeoutSeconds: number): Fetch {
  const origin = originOf(remote);
  const env = withConfig(
    { ...place.env, GIT_ALLOW_PROTOCOL: 'http:https' },
    {
      'remote.origin.url': remote.cloneUrl,
      // Unless it finds both of these, git writes them to the config file.
      'remote.origin.promisor': 'true',
      'remote.origin.partialCloneFilter': 'blob:none',
      ...(remote.authorization ? { [`http.${origin}/.extraHeader`]: `Authorization: ${remote.authorization}` } : {}),
      // After a redirect, git would send the header to the new address.
      'http.followRedirects': 'false',
      // Ends a stalled fetch even if we are killed first.
      'http.lowSpeedLimit': '1',
      'http.lowSpeedTime': String(Math.ceil(timeoutSeconds) + 1),
      'protocol.version': '2',
      // A pack appears whole or not at all, unlike loose objects.
      'fetch.unpackLimit': '1',
      'maintenance.auto': 'false',
      'gc.auto': '0',
    },
  );
  return async (wants, options) => {
    const args = ['fetch', '--quiet', '--no-tags', '--no-write-fetch-head', '--recurse-submodules=no', '--stdin'];
    try {
      await runGit({ ...place, env }, [...args, ...options, 'origin'], { input: wants.join('\n'), timeoutSeconds });
    } catch (error) {
      throw error instanceof GitError ? explain(error, remote) : error;
    }
  };
}
