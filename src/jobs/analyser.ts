import type { Log } from '../domain/log.ts';
import type { Meter } from '../domain/meter.ts';
import type { Model } from '../domain/model.ts';
import type { Settings } from '../domain/settings/operator.ts';
import type { SymbolSource } from '../domain/symbol.ts';
import type { State } from '../state/state.ts';

/** What it takes to judge a change or grade a ticket that is at hand. */
export interface Analyser {
  settings: Settings;
  state: State;
  log: Log;
  meter: Meter;
  symbols: SymbolSource;
  model: Model | null;
}
