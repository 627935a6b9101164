import type { Log } from '../../domain/log.ts';
import { type Meter, noMeter } from '../../domain/meter.ts';
import type { Analyser } from '../../jobs/analyser.ts';
import type { Backend } from '../../state/backend.ts';
import type { SymbolService } from '../../symbols/service.ts';
import type { Config } from '../config/load-config.ts';
import { createCommandLog } from '../logs/command-log.ts';
import { openModel } from './model.ts';
import { openStorage } from './storage.ts';
import { openSymbols } from './symbols.ts';

export interface OpenAnalyser extends Analyser {
  symbols: SymbolService;
  backend: Backend;
  close(): Promise<void>;
}

export async function openAnalyser(
  config: Config,
  log: Log = createCommandLog(config.env),
  meter: Meter = noMeter,
): Promise<OpenAnalyser> {
  const model = await openModel(config);
  const symbols = openSymbols(config, log, meter);
  const { backend, state } = await openStorage(config, log, meter);
  const close = async (): Promise<void> => {
    // Running jobs finish first, and they need the language servers.
    await backend.close();
    await symbols.close();
  };
  return { settings: config.settings, state, log, meter, symbols, model, backend, close };
}

export async function withAnalyser<T>(config: Config, use: (analyser: OpenAnalyser) => Promise<T>): Promise<T> {
  const analyser = await openAnalyser(config);
  try {
    return await use(analyser);
  } finally {
    await analyser.close();
  }
}
