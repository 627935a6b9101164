import { failure, type Observation, ok, warning } from '../../domain/diagnosis.ts';
import { silentLog } from '../../domain/log.ts';
import { connectRedis } from '../../state/redis/connection.ts';

const LEAST_VERSION = 6;
const WANTED = '`appendonly yes` and `maxmemory-policy noeviction`';

/** Takes the reply to INFO, which tells all that CONFIG would. Hosted services often refuse CONFIG. */
export function judgeInfo(text: string): Observation[] {
  const info = new Map(text.split('\r\n').map((line) => line.split(':', 2) as [string, string]));
  const version = info.get('redis_version') ?? '';
  const policy = info.get('maxmemory_policy');
  const appends = info.get('aof_enabled');
  const faults = [
    Number.parseInt(version, 10) < LEAST_VERSION && failure(`This is Redis ${version}. Use ${LEAST_VERSION} or later.`),
    info.get('cluster_enabled') === '1' &&
      failure('This is a Redis Cluster, which the queue cannot use. Point REDIS_URL at a single primary.'),
    info.get('role') === 'slave' && failure('This Redis is a replica. Point REDIS_URL at its primary.'),
    policy !== undefined &&
      policy !== 'noeviction' &&
      failure(`With the policy ${policy}, Redis may drop queued jobs. Set \`maxmemory-policy noeviction\`.`),
    appends === '0' && warning('A restart of Redis would lose its latest jobs and commands. Set `appendonly yes`.'),
    (policy === undefined || appends === undefined) &&
      warning(`Redis does not show its settings. See with its provider that it has ${WANTED}.`),
  ].filter((result) => result !== false);
  return faults.length ? faults : [ok(`Redis ${version} answers, with ${WANTED}.`)];
}

export async function judgeRedis(url: string): Promise<Observation[]> {
  const link = await connectRedis(url, silentLog);
  return judgeInfo(await link.call((client) => client.info()).finally(() => link.close()));
}
