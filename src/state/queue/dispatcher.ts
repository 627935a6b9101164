/**
 * Hands out turns to workers. A turn names no job: the ledger picks one when the turn is taken, which keeps groups
 * fair. So a spare turn is harmless, and a lost one is made up for by `catchUp`.
 */
export interface Dispatcher {
  /** How often a worker should look for jobs without a turn. */
  catchUpMs: number;
  /** Asks for one turn after each of these waits. Never fails. */
  announce(delaysMs: readonly number[]): void;
  /** Sees that there are turns for this many jobs. */
  catchUp(due: number): Promise<void>;
  /** `takeTurn` never rejects. */
  start(takeTurn: () => Promise<void>): Promise<void>;
  /** Takes no more turns, but still announces them. */
  stop(): Promise<void>;
  close(): Promise<void>;
}
