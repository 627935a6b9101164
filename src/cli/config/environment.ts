import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { InputError } from '../../domain/errors.ts';

export type Variables = Record<string, string | undefined>;

const LOG_LEVELS = ['trace', 'debug', 'info', 'warn', 'error', 'fatal', 'silent'];

/** An empty variable counts as unset, as in a copied `.env.example`. */
export function variable(env: Variables, name: string): string | undefined {
  return env[name]?.trim() || undefined;
}

/** The message leaves the value out, since an address can hold a password. */
function address(env: Variables, name: string, protocols: string[], example: string): string | undefined {
  const value = variable(env, name);
  if (value === undefined) return undefined;
  if (URL.canParse(value) && protocols.includes(new URL(value).protocol)) return value.replace(/\/+$/, '');
  throw new InputError(`${name} is not a valid address. Write it like ${example}.`);
}

export function dataDirOf(env: Variables): string {
  const shared = variable(env, 'XDG_DATA_HOME') ?? join(homedir(), '.local', 'share');
  return resolve(variable(env, 'PR_AGENT_DATA_DIR') ?? join(shared, 'pr-agent'));
}

export function redisUrlOf(env: Variables): string | null {
  return address(env, 'REDIS_URL', ['redis:', 'rediss:'], 'redis://localhost:6379') ?? null;
}

export function logLevelOf(env: Variables, fallback: string): string {
  const level = variable(env, 'LOG_LEVEL')?.toLowerCase() ?? fallback;
  if (LOG_LEVELS.includes(level)) return level;
  throw new InputError(`LOG_LEVEL is "${level}". Use one of ${LOG_LEVELS.join(', ')}.`);
}

export function listenAddressOf(env: Variables): { host: string; port: number } {
  const port = variable(env, 'PORT') ?? '3000';
  if (!/^\d+$/.test(port) || Number(port) > 65_535)
    throw new InputError(`PORT is "${port}". Use a number up to 65535.`);
  return { host: variable(env, 'HOST') ?? 'localhost', port: Number(port) };
}

export function githubAddressOf(env: Variables): { host: string; apiUrl: string } {
  const host = variable(env, 'GHE_HOST');
  if (!host && variable(env, 'GHE_API_URL'))
    throw new InputError('GHE_API_URL is set without GHE_HOST. Set that to the host that people browse.');
  if (!host) return { host: 'github.com', apiUrl: 'https://api.github.com' };
  const protocol = variable(env, 'GHE_PROTOCOL') ?? 'https';
  if (protocol !== 'http' && protocol !== 'https')
    throw new InputError(`GHE_PROTOCOL is "${protocol}". Use https or http.`);
  if (host.includes('/') || !URL.canParse(`https://${host}`)) {
    throw new InputError('GHE_HOST is not a host name. Write it like github.example.com, without https://.');
  }
  const usual = /\.ghe\.com$/i.test(host) ? `${protocol}://api.${host}` : `${protocol}://${host}/api/v3`;
  return { host, apiUrl: address(env, 'GHE_API_URL', ['https:', 'http:'], 'https://api.example.ghe.com') ?? usual };
}

export function webAddress(env: Variables, name: string, example: string): string | undefined {
  return address(env, name, ['https:', 'http:'], example);
}
