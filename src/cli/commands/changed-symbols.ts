import { openLocalRepository } from '../../adapters/git/local.ts';
import { renderChangedSymbols } from '../../report/changed-symbols.ts';
import { loadConfig } from '../config/load-config.ts';
import { createCommandLog } from '../logs/command-log.ts';
import { print, printJson, screen } from '../output.ts';
import { type ChangedSymbolsQuery, readChangedSymbols } from '../read-changed-symbols.ts';
import { openSymbols } from '../wiring/symbols.ts';

/** `pr-agent symbols --changed`. */
export async function changedSymbols(options: ChangedSymbolsQuery & { repo: string; json?: boolean }): Promise<void> {
  const config = loadConfig();
  const repository = await openLocalRepository(options.repo);
  const service = openSymbols(config, createCommandLog(config.env));
  const list = await readChangedSymbols(repository, options, service).finally(() => service.close());
  if (options.json) printJson(list);
  else print(renderChangedSymbols(list, screen()));
}
