/** Strings and maps of strings under keys, with an optional life time. Failures are ServiceErrors. */
export interface Store {
  get(key: string): Promise<string | null>;
  set(key: string, value: string, ttlSeconds?: number): Promise<void>;
  /** Removes strings and maps alike. */
  remove(keys: readonly string[]): Promise<void>;
  /** The live keys that start with this text, taken literally. */
  keys(prefix: string): Promise<string[]>;
  fields(key: string): Promise<Record<string, string>>;
  /** The life time is the whole map's, and starts again. */
  setField(key: string, field: string, value: string, ttlSeconds?: number): Promise<void>;
  removeField(key: string, field: string): Promise<void>;
  /** Adds one to a field atomically and returns the sum. */
  increment(key: string, field: string, ttlSeconds?: number): Promise<number>;
  /** Frees the room of expired entries, where the back end does not do so itself. */
  dropExpired(): Promise<void>;
  /** Makes a small write, since a full disk or a replica still answers reads. */
  ping(): Promise<void>;
}
