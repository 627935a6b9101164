import type { LanguageServer } from './lsp/language-server.ts';
import type { ServerSpec } from './lsp/server-spec.ts';

export interface Slot {
  server: LanguageServer;
  spec: ServerSpec;
  /** Whose files the server may see. */
  tenant: string;
  /** The language that it works on, or null while idle. An idle outline server takes any language. */
  busy: string | null;
  since: number;
  idleTimer?: NodeJS.Timeout;
}

/** A server that has been on one file for this long no longer counts against the cap, so it blocks no other language. */
const STUCK_MS = 2000;

/** The running servers. A cap on them all keeps memory flat, however many repositories there are. */
export class Slots {
  /** Least recently used first. */
  private readonly slots = new Set<Slot>();
  private readonly stopping = new Set<Promise<void>>();

  constructor(
    private readonly start: (spec: ServerSpec) => LanguageServer,
    private readonly cap: number,
    private readonly idleMs: number,
  ) {}

  busyWith(spec: ServerSpec, language: string): number {
    return [...this.slots].filter((slot) => slot.spec === spec && slot.busy === language).length;
  }

  warm(spec: ServerSpec, tenant: string): void {
    const slot = this.matching(spec, tenant).length === 0 && this.add(spec, tenant);
    if (slot) this.release(slot, true);
  }

  /** An idle server or a new one. Null means wait: there is no room, or a patient caller's server is only busy. */
  take(spec: ServerSpec, tenant: string, language: string, patient: boolean): Slot | null {
    const matching = this.matching(spec, tenant);
    const idle = matching.findLast(({ busy }) => !busy);
    const slot = idle ?? (patient && matching.length > 0 ? null : this.add(spec, tenant));
    if (!slot) return null;
    clearTimeout(slot.idleTimer);
    return Object.assign(slot, { busy: language, since: performance.now() });
  }

  release(slot: Slot, reuse: boolean): void {
    if (!this.slots.delete(slot)) return;
    if (!reuse || !slot.server.usable || this.slots.size >= this.cap) {
      this.retire(slot);
      return;
    }
    slot.busy = null;
    slot.idleTimer = setTimeout(() => this.retire(slot), this.idleMs).unref();
    this.slots.add(slot);
  }

  async close(): Promise<void> {
    for (const slot of this.slots) this.retire(slot);
    await Promise.all(this.stopping);
  }

  private matching(spec: ServerSpec, tenant: string): Slot[] {
    for (const slot of this.slots) if (!slot.busy && !slot.server.usable) this.retire(slot);
    return [...this.slots].filter((slot) => slot.spec === spec && slot.tenant === tenant);
  }

  private add(spec: ServerSpec, tenant: string): Slot | null {
    const since = performance.now();
    const counted = [...this.slots].filter((slot) => !slot.busy || since - slot.since < STUCK_MS);
    if (counted.length >= this.cap) {
      const oldest = counted.find(({ busy }) => !busy);
      if (!oldest) return null;
      this.retire(oldest);
    }
    const slot = { server: this.start(spec), spec, tenant, busy: null, since };
    this.slots.add(slot);
    return slot;
  }

  private retire(slot: Slot): void {
    clearTimeout(slot.idleTimer);
    this.slots.delete(slot);
    const stopped = slot.server.stop().finally(() => this.stopping.delete(stopped));
    this.stopping.add(stopped);
  }
}
