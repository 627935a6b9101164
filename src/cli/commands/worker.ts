import { InputError } from '../../domain/errors.ts';
import { appCredentialsOf } from '../config/credentials.ts';
import { listenAddressOf, redisUrlOf } from '../config/environment.ts';
import { loadServiceConfig } from '../config/load-config.ts';
import { runWorker } from '../wiring/worker.ts';

export async function worker({ port }: { port?: number }): Promise<void> {
  const config = loadServiceConfig();
  const { env } = config;
  if (!redisUrlOf(env))
    throw new InputError('A worker shares its queue through Redis. Set REDIS_URL, or run `pr-agent serve` alone.');
  if (!appCredentialsOf(env))
    throw new InputError('APP_ID is not set. Give the worker the same environment as `pr-agent serve`.');
  await runWorker(config, { address: port === undefined ? null : { ...listenAddressOf(env), port } });
}
