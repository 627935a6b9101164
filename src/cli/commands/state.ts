import { InputError } from '../../domain/errors.ts';
import type { Analysis, Verification } from '../../domain/record.ts';
import { keyOf, sameName } from '../../domain/reference.ts';
import { renderStats } from '../../report/stats.ts';
import { renderAnalysis, renderVerification } from '../../report/terminal.ts';
import { plural } from '../../report/text.ts';
import { keys, RESULTS } from '../../state/keys.ts';
import { clearResults } from '../../state/remove.ts';
import { summariseState } from '../../state/summary.ts';
import { dataDirOf, redisUrlOf } from '../config/environment.ts';
import { loadConfig } from '../config/load-config.ts';
import { createCommandLog } from '../logs/command-log.ts';
import { print, printJson, screen } from '../output.ts';
import { parsePullArgument } from '../pull-key.ts';
import { openStorage, type Storage } from '../wiring/storage.ts';

export interface StateOptions {
  ticket?: string;
  pr?: string;
  all?: boolean;
  json?: boolean;
}

async function withStorage(use: (storage: Storage, where: string) => Promise<void>): Promise<void> {
  const config = loadConfig();
  const storage = await openStorage(config, createCommandLog(config.env));
  try {
    await use(storage, redisUrlOf(config.env) ? 'Redis' : dataDirOf(config.env));
  } finally {
    await storage.backend.close();
  }
}

/** The key of the stored result that the options name. One from a newer release is refused. */
async function findResult({ state }: Storage, where: string, { ticket, pr }: StateOptions): Promise<string> {
  if (ticket === undefined && pr === undefined)
    throw new InputError('Nothing is named. Add --ticket KEY or --pr OWNER/REPO#N.');
  const name = pr === undefined ? (ticket ?? '') : keyOf(parsePullArgument(pr));
  const exact = pr === undefined ? keys.ticketResult(name) : keys.pullResult(name);
  if (await state.results.stored(exact)) return exact;
  const other = (await state.store.keys(RESULTS)).find((key) => sameName(key, exact));
  if (other && (await state.results.stored(other))) return other;
  throw new InputError(
    `No result is stored for ${name} in ${where}. Check that REDIS_URL and PR_AGENT_DATA_DIR are the server's.`,
  );
}

export function show(options: StateOptions): Promise<void> {
  return withStorage(async (storage, where) => {
    const record = await storage.state.results.stored<Verification | Analysis>(
      await findResult(storage, where, options),
    );
    if (options.json || !record) return printJson(record);
    print('ticket_key' in record ? renderAnalysis(record, screen()) : renderVerification(record, [], screen()));
    print(`Analysed at ${record.last_analyzed}`);
  });
}

export function clear(options: StateOptions): Promise<void> {
  return withStorage(async (storage, where) => {
    const { state } = storage;
    const tally = await clearResults(
      state,
      options.all ? await state.store.keys(RESULTS) : [await findResult(storage, where, options)],
    );
    if (options.json) return printJson(tally);
    print(
      `Cleared ${plural(tally.cleared, 'result')}.${tally.kept ? ` Left ${tally.kept} from a newer release.` : ''}`,
    );
  });
}

export function stats({ json }: StateOptions): Promise<void> {
  return withStorage(async ({ state, backend }) => {
    const summary = await summariseState(state, await backend.queue.depth());
    if (json) printJson(summary);
    else print(renderStats(summary));
  });
}
