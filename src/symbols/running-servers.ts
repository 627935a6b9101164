import { LRUCache } from 'lru-cache';
import type { LanguageServer } from './lsp/language-server.ts';
import type { ServerSpec } from './lsp/server-spec.ts';

export interface RunningServer {
  server: LanguageServer;
  spec: ServerSpec;
  /** Whose files the server may see. */
  tenant: string;
}

/** A server that has been on one file for this long no longer counts against the cap, so it blocks no other language. */
const STUCK_MS = 2000;

/** A cap on all servers together keeps memory flat, however many repositories there are. */
export class RunningServers {
  private readonly busy = new Map<RunningServer, { language: string; since: number }>();
  /** An idle outline server takes any language. */
  private readonly idle: LRUCache<RunningServer, true>;
  private readonly stopping = new Set<Promise<void>>();

  constructor(
    private readonly start: (spec: ServerSpec) => LanguageServer,
    private readonly cap: number,
    idleMs: number,
  ) {
    this.idle = new LRUCache({
      max: cap,
      ttl: Math.max(1, Math.round(idleMs)),
      ttlAutopurge: true,
      dispose: (_, running) => this.busy.has(running) || this.stop(running),
    });
  }

  countBusy(spec: ServerSpec, language: string): number {
    return [...this.busy].filter(([running, work]) => running.spec === spec && work.language === language).length;
  }

  /** A server for the tenant, started now if it has none and there is room. */
  warm(spec: ServerSpec, tenant: string): LanguageServer | undefined {
    const [existing] = this.matching(spec, tenant);
    if (existing) return existing.server;
    const started = this.add(spec, tenant);
    if (started) this.idle.set(started, true);
    return started?.server;
  }

  /** An idle server or a new one. Null means wait: there is no room, or a patient caller's server is only busy. */
  take(spec: ServerSpec, tenant: string, language: string, patient: boolean): RunningServer | null {
    const matching = this.matching(spec, tenant);
    const free = matching.find((running) => !this.busy.has(running));
    const running = free ?? (patient && matching.length > 0 ? null : this.add(spec, tenant));
    if (!running) return null;
    this.busy.set(running, { language, since: performance.now() });
    this.idle.delete(running);
    return running;
  }

  release(running: RunningServer, reuse: boolean): void {
    if (!this.busy.delete(running)) return;
    if (reuse && running.server.usable && this.busy.size + this.idle.size < this.cap) this.idle.set(running, true);
    else this.stop(running);
  }

  async close(): Promise<void> {
    this.idle.clear();
    for (const running of this.busy.keys()) this.release(running, false);
    await Promise.all(this.stopping);
  }

  private matching(spec: ServerSpec, tenant: string): RunningServer[] {
    for (const running of [...this.idle.keys()]) if (!running.server.usable) this.idle.delete(running);
    return [...this.idle.keys(), ...this.busy.keys()].filter((each) => each.spec === spec && each.tenant === tenant);
  }

  private add(spec: ServerSpec, tenant: string): RunningServer | null {
    const working = [...this.busy.values()].filter(({ since }) => performance.now() - since < STUCK_MS);
    if (working.length + this.idle.size >= this.cap && !this.idle.pop()) return null;
    return { server: this.start(spec), spec, tenant };
  }

  private stop({ server }: RunningServer): void {
    const stopped = server.stop().finally(() => this.stopping.delete(stopped));
    this.stopping.add(stopped);
  }
}
