import type { GitHub } from '../../domain/forge.ts';
import { type AppAuth, appClient } from './app-client.ts';
import { createPace } from './pace.ts';
import { tokenClient } from './token-client.ts';
import { createTransport } from './transport.ts';

export interface GitHubOptions {
  /** `https://api.github.com`, or `https://HOST/api/v3`. */
  baseUrl: string;
  auth: AppAuth | { token: string } | null;
  /** The least time between two writes of one installation from this client. */
  writeIntervalSeconds: number;
  /** For each request. */
  timeoutSeconds?: number;
}

export function createGitHub({ baseUrl, auth, writeIntervalSeconds, timeoutSeconds = 30 }: GitHubOptions): GitHub {
  const transport = createTransport(baseUrl, timeoutSeconds);
  const pace = createPace(writeIntervalSeconds);
  if (auth && 'appId' in auth) return appClient(auth, transport, pace);
  return tokenClient(auth?.token.trim() || null, transport, pace);
}
