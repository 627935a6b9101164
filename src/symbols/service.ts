import { InputError, messageOf } from '../domain/errors.ts';
import { type Log, silentLog } from '../domain/log.ts';
import type { Outline, OutlineRequest, SymbolSource } from '../domain/symbol.ts';
import { type CacheStats, SymbolCache } from './cache/symbol-cache.ts';
import { findLanguage, languagesWith } from './languages/index.ts';
import type { Language } from './languages/language.ts';
import { MAX_FILE_BYTES, tooLarge } from './limits.ts';
import { ServerFailure } from './lsp/failure.ts';
import type { ServerSpec } from './lsp/server-spec.ts';
import { type Isolation, ServerPool } from './pool.ts';
import { type FileToRead, OutlineReader } from './reader.ts';
import { chooseServers } from './servers/choose-servers.ts';
import { outlineServer } from './servers/outline-server.ts';
import { flatten } from './tree.ts';

export interface SymbolServiceOptions {
  dataDir: string;
  isolation?: Isolation;
  /** A command for each language that should not use its built-in server. */
  servers?: Record<string, string[]>;
  poolSize?: number;
  timeoutSeconds?: number;
  idleSeconds?: number;
  cacheTtlSeconds?: number;
  cacheMaxMegabytes?: number;
  log?: Log;
  onRequest?: (event: {
    repository: string;
    path: string;
    language: string;
    source: Outline['source'];
    count: number;
    seconds: number;
  }) => void;
  onError?: (event: { language: string; kind: string }) => void;
  /** The clock of the cache and the circuit breakers, in milliseconds. */
  now?: () => number;
}

export interface ServerProbe {
  language: string;
  server: string;
  error: string | null;
}

export interface SymbolService extends SymbolSource {
  cacheStats(): CacheStats;
  /** Has each language's own server read an empty file, without cache or fallback. */
  probe(): Promise<ServerProbe[]>;
}

/** The text as every server takes it, with each position kept. */
function forServers(text: string): string {
  // A server that cannot decode half a surrogate pair drops the text, and answers about the file before.
  const whole = text.replace(/^\uFEFF/, '').replace(/\p{Surrogate}/gu, '\uFFFD');
  // Servers disagree on whether these end a line. For git they do not.
  return whole.replace(/\r(?!\n)|[\u2028\u2029]/g, ' ');
}

export function createSymbolService(options: SymbolServiceOptions): SymbolService {
  const { dataDir, isolation = 'repository', servers = {}, log = silentLog, now } = options;
  const {
    poolSize = 2,
    timeoutSeconds = 30,
    idleSeconds = 300,
    cacheTtlSeconds = 7 * 86_400,
    cacheMaxMegabytes = 256,
  } = options;
  const languages = languagesWith(Object.keys(servers));
  const serverOf = chooseServers(servers);
  const pool = new ServerPool({ isolation, poolSize, timeoutSeconds, idleSeconds, now });
  const cache = new SymbolCache({ dataDir, cacheTtlSeconds, cacheMaxMegabytes, log, now });
  const reader = new OutlineReader(pool, cache, isolation === 'none');

  async function readOrFallBack(spec: ServerSpec, job: FileToRead, path: string, last = false): Promise<Outline> {
    try {
      return await reader.read(spec, job);
    } catch (error) {
      if (!(error instanceof ServerFailure) || error.fault === 'closed') throw error;
      const language = job.language.name;
      // The last resort gets a second try only after a crash, which may have had nothing to do with this file.
      const next =
        spec !== outlineServer && job.language.reader ? outlineServer : error.fault === 'exited' && !last ? spec : null;
      options.onError?.({ language, kind: error.fault });
      const outcome = next === spec ? ' Restarting it.' : next ? ' Using the outline server instead.' : '';
      log[error.fault === 'circuit-open' ? 'debug' : 'warn'](
        { language, path, kind: error.fault },
        error.message + outcome,
      );
      if (!next) throw error;
      return readOrFallBack(next, job, path, next === spec);
    }
  }

  async function outline({
    repository,
    path,
    text,
    useCache = true,
    withFacts = true,
  }: OutlineRequest): Promise<Outline> {
    const started = performance.now();
    const language = findLanguage(languages, path, text);
    if (!language)
      throw new InputError(
        `${path} is in an unsupported language. Name a language server for its extension in symbols.servers.`,
      );
    // A file of just the limit may have gained a final line end.
    if (text.length > MAX_FILE_BYTES + 1) throw tooLarge(path);
    const result = await readOrFallBack(
      serverOf(language),
      { repository, language, text: forServers(text), useCache, withFacts },
      path,
    );
    const seconds = (performance.now() - started) / 1000;
    options.onRequest?.({
      repository,
      path,
      language: language.name,
      source: result.source,
      count: flatten(result.symbols).length,
      seconds,
    });
    return result;
  }

  async function probe(language: Language): Promise<ServerProbe> {
    const spec = serverOf(language);
    const error = await reader
      .read(spec, { repository: '', language, text: '', useCache: false, withFacts: false })
      .then(() => null, messageOf);
    return { language: language.name, server: spec.name, error };
  }

  return {
    outline,
    languageOf: (path) => findLanguage(languages, path)?.name ?? null,
    warm(repository, paths) {
      for (const language of new Set(paths.map((path) => findLanguage(languages, path)))) {
        if (language) pool.warm({ spec: serverOf(language), language: language.name, repository }, language);
      }
    },
    cacheStats: () => cache.stats(),
    probe: () =>
      Promise.all(
        languages.filter((language) => language === languages.find(({ name }) => name === language.name)).map(probe),
      ),
    async close() {
      const stopping = pool.close();
      cache.close();
      await stopping;
    },
  };
}
