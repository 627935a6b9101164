/** Shares one load of each key between callers. Failures are not kept, and the least recently used keys go first. */
export class Memo<Key, Value> {
  readonly #entries = new Map<Key, { value: Promise<Value>; expiresAt: number }>();

  constructor(
    private readonly lifeSeconds: number,
    private readonly capacity = 10_000,
  ) {}

  get(key: Key, load: () => Promise<Value>): Promise<Value> {
    let entry = this.#entries.get(key);
    if (!entry || entry.expiresAt <= Date.now()) {
      const value = load();
      value.catch(() => {
        if (this.#entries.get(key)?.value === value) this.forget(key);
      });
      entry = { value, expiresAt: Date.now() + this.lifeSeconds * 1000 };
    }
    this.#entries.delete(key);
    this.#entries.set(key, entry);
    for (const oldest of this.#entries.keys()) {
      if (this.#entries.size <= this.capacity) break;
      this.#entries.delete(oldest);
    }
    return entry.value;
  }

  forget(key: Key): void {
    this.#entries.delete(key);
  }
}
