import { messageOf } from '../../domain/errors.ts';
import type { Log } from '../../domain/log.ts';
import type { Queue } from '../../domain/queue.ts';
import { QUEUE_PREFIX, type RedisLink } from './connection.ts';

// Release 0.1 kept a job and its notes in the hash `job:KEY`, and its key in one of these sets, by time.
const WAITING = `${QUEUE_PREFIX}:waiting`;
const RUNNING = `${QUEUE_PREFIX}:running`;

/** In a rolling upgrade, an old process may leave jobs after the last new one has started. */
const LOOK_EVERY_MS = 10_000;

/** Leaves the job if an old process has added a note since it was read. */
const REMOVE_UNCHANGED = `
if (redis.call('HGET', KEYS[1], 'last') or '') ~= ARGV[2] then return end
redis.call('DEL', KEYS[1])
for i = 2, #KEYS do redis.call('ZREM', KEYS[i], ARGV[1]) end`;

/** Takes over the jobs that release 0.1 left, now and from time to time. Returns a function that stops that. */
export async function watchReleasedJobs(redis: RedisLink, add: Queue['add'], log: Log): Promise<() => void> {
  const look = (): Promise<void> =>
    takeOverAll(redis, add).catch((error: unknown) => log.debug({ cause: messageOf(error) }, 'old jobs not read'));
  await look();
  const timer = setInterval(look, LOOK_EVERY_MS);
  return () => clearInterval(timer);
}

async function takeOverAll({ call }: RedisLink, add: Queue['add']): Promise<void> {
  const waiting = await call((client) => client.zrangebyscore(WAITING, '-inf', '+inf'));
  const abandoned = await call((client) => client.zrangebyscore(RUNNING, '-inf', Date.now()));
  for (const key of [...waiting, ...abandoned]) {
    const hash = `${QUEUE_PREFIX}:job:${key}`;
    const fields = await call((client) => client.hgetall(hash));
    const { group = '', due = 0, dropped = 0, last = '' } = fields;
    const delaySeconds = Math.max(0, Number(due) - Date.now()) / 1000;
    for (let n = Number(dropped) + 1; n <= Number(last); n++) {
      await add({ key, group }, { note: JSON.parse(fields[`note:${n}`] ?? '{}'), delaySeconds });
    }
    const sets = [WAITING, RUNNING, `${QUEUE_PREFIX}:group:${group}`];
    await call((client) => client.eval(REMOVE_UNCHANGED, 1 + sets.length, hash, ...sets, key, last));
  }
}
