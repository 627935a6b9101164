import type { Log } from '../../domain/log.ts';
import { type Meter, noMeter } from '../../domain/meter.ts';
import { createSymbolService, type SymbolService } from '../../symbols/service.ts';
import { dataDirOf } from '../config/environment.ts';
import type { Config } from '../config/load-config.ts';

export function openSymbols({ env, settings: { symbols } }: Config, log: Log, meter: Meter = noMeter): SymbolService {
  return createSymbolService({
    dataDir: dataDirOf(env),
    isolation: symbols.isolation,
    servers: symbols.servers,
    poolSize: symbols.pool_size,
    timeoutSeconds: symbols.timeout,
    idleSeconds: symbols.idle,
    cacheTtlSeconds: symbols.cache_ttl,
    cacheMaxMegabytes: symbols.cache_max_megabytes,
    log,
    onRequest({ repository, path, language, source, count, seconds }) {
      log.info({ repository, file: path, source, count, seconds }, 'symbols');
      meter.count('cache_lookups', { cache: 'symbols', result: source === 'cache' ? 'hit' : 'miss' });
      meter.observe('symbols_per_file', { language }, count);
      if (source === 'lsp') meter.observe('lsp_duration_seconds', { language }, seconds);
    },
    onError: ({ kind }) => meter.count('errors', { kind: `symbols_${kind}` }),
  });
}
