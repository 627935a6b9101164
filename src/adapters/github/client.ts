import type { Forge } from '../../domain/forge.ts';
import { type AppAuth, appClient } from './app-client.ts';
import type { Endpoint, SignIn } from './octokit.ts';
import { tokenClient } from './token-client.ts';

interface GitHubOptions extends Endpoint {
  /** Where people browse, such as `github.com`. */
  host: string;
  auth: AppAuth | { token: string } | null;
}

export function signInAt(endpoint: Endpoint): SignIn {
  let loaded: Promise<SignIn> | undefined;
  return async (caller) => {
    loaded ??= import('./octokit.ts').then(({ createSignIn }) => createSignIn(endpoint));
    return (await loaded)(caller);
  };
}

export function createGitHub({ auth, host, ...endpoint }: GitHubOptions): Forge {
  const webUrl = `${new URL(endpoint.apiUrl).protocol}//${host}`;
  if (auth && 'appId' in auth) return appClient(auth, signInAt(endpoint), webUrl);
  return tokenClient(auth?.token.trim() || null, signInAt(endpoint), webUrl);
}
