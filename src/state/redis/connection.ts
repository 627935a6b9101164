import { isIP } from 'node:net';
import { type ChainableCommander, Redis } from 'ioredis';
import { InputError, messageOf, ServiceError } from '../../domain/errors.ts';
import type { Log } from '../../domain/log.ts';
import { CALL_LIMIT_MS, waitAtMost } from '../timing.ts';

export const QUEUE_PREFIX = 'pr_agent:queue';
export const QUEUE_NAME = 'jobs';
export const LIMITS_PREFIX = 'pr_agent:limits';

export interface RedisLink {
  /** Reconnects for ever, but fails each command promptly while Redis is away. */
  client: Redis;
  /** Turns any failure into a one-line ServiceError. */
  call<T>(work: (client: Redis) => Promise<T>): Promise<T>;
  /** Has a further connection closed with this one. */
  adopt(connection: Redis): void;
  /** A further connection, whose commands wait out an outage. */
  openPatient(): Redis;
  close(): Promise<void>;
}

export async function connectRedis(url: string, log: Log): Promise<RedisLink> {
  const address = addressOf(url);
  const client = new Redis(url, {
    lazyConnect: true,
    connectTimeout: CALL_LIMIT_MS,
    commandTimeout: CALL_LIMIT_MS,
    disconnectTimeout: 100,
    maxRetriesPerRequest: 0,
    tls: tlsOf(new URL(url)),
    // After a failover the old primary is a replica, and only a new connection finds its successor.
    reconnectOnError: ({ message }) => message.includes('READONLY'),
    retryStrategy: (tries) => Math.min(tries * 50, 500),
  });
  // A command learns only that the connection closed; the reason comes as an event.
  let outage: Error | null = null;
  let opened = false;
  client.on('error', (error: Error) => {
    if (opened && !outage) log.warn({ cause: describe(error, address).message }, 'lost Redis; reconnecting');
    outage = error;
  });
  try {
    await withinLimit(client.connect());
    // A database number that the server refuses is only reported, and database 0 would be used instead.
    if (outage) throw outage;
  } catch (error) {
    client.disconnect();
    throw describe(outage ?? error, address);
  }
  opened = true;
  client.on('ready', () => {
    if (outage) log.info({}, 'Redis is back');
    outage = null;
  });

  const connections = new Set([client]);
  const adopt = (connection: Redis): void => {
    // The main connection reports outages; without a listener ioredis prints each one.
    if (!connections.has(connection)) connections.add(connection.on('error', () => {}));
  };
  const calls = new Set<Promise<unknown>>();
  return {
    client,
    async call(work) {
      const call = withinLimit(work(client));
      calls.add(call);
      try {
        return await call;
      } catch (error) {
        throw error instanceof ServiceError ? error : describe(outage ?? error, address);
      } finally {
        calls.delete(call);
      }
    },
    adopt,
    openPatient() {
      const patient = client.duplicate({ maxRetriesPerRequest: null, commandTimeout: undefined, lazyConnect: false });
      adopt(patient);
      return patient;
    },
    async close() {
      await Promise.allSettled(calls);
      for (const connection of connections) connection.disconnect();
    },
  };
}

/** The replies of a transaction or a pipeline. Rejects if any of its commands failed. */
export async function execute<Replies extends unknown[]>(commands: ChainableCommander): Promise<Replies> {
  const results = await commands.exec();
  if (!results) throw new Error('the transaction was dropped');
  for (const [error] of results) if (error) throw error;
  return results.map(([, reply]) => reply) as Replies;
}

async function withinLimit<T>(work: Promise<T>): Promise<T> {
  await waitAtMost(CALL_LIMIT_MS, work);
  return Promise.race([work, Promise.reject(new Error(`no answer in ${CALL_LIMIT_MS / 1000} s`))]);
}

/** Node sends no server name unless told to, and hosted services route by it. An IP address may not be sent as one. */
function tlsOf({ protocol, hostname }: URL): { servername?: string } | undefined {
  if (protocol !== 'rediss:') return undefined;
  return isIP(hostname.replace(/^\[|\]$/g, '')) ? {} : { servername: hostname };
}

/** Host and port, without the credentials. */
function addressOf(url: string): string {
  try {
    const { protocol, host, pathname, username, password } = new URL(url);
    decodeURIComponent(`${username}:${password}`);
    if (/^rediss?:$/.test(protocol) && host && /^\/?\d*$/.test(pathname)) return host;
  } catch {
    // The parser's own error quotes the URL, password and all.
  }
  throw new InputError(
    'REDIS_URL is not a Redis address. Write it as redis://[user:password@]host[:port][/database], with special characters percent-encoded, or unset it to use SQLite.',
  );
}

function describe(error: unknown, address: string): ServiceError {
  const { code, name } = error as NodeJS.ErrnoException;
  const cause = code ?? messageOf(error).split('\n')[0] ?? '';
  // Redis quotes the arguments of a command that it does not know, and those of a login hold the password.
  const shown = cause.split(', with args')[0];
  if (/^(NOAUTH|WRONGPASS|NOPERM|ERR AUTH)/.test(cause)) {
    const message = `Redis at ${address} refused access (${shown}). Check the user and password in REDIS_URL.`;
    return new ServiceError('redis', 'unauthorized', message);
  }
  const message =
    name === 'ReplyError'
      ? `Redis at ${address} refused a command (${shown}). Check REDIS_URL and the server's log.`
      : `Cannot reach Redis at ${address} (${name === 'MaxRetriesPerRequestError' ? 'connection lost' : shown}). Start it, or correct REDIS_URL.`;
  return new ServiceError('redis', 'unavailable', message);
}
