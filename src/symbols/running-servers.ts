import { availableParallelism } from 'node:os';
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

/** With files waiting in its pipe, a server goes on while our own thread is busy. */
const MOST_SHARED_CALLS = 8;

export interface Call {
  spec: ServerSpec;
  tenant: string;
  language: string;
  /** It is soon done, so it may wait in a server behind others like it. */
  brief: boolean;
}

interface Work extends Pick<Call, 'language' | 'brief'> {
  /** When the server began on its present file. */
  since: number;
  calls: number;
}

const isWorking = ({ since }: Work): boolean => performance.now() - since < STUCK_MS;

/** A cap on all servers together keeps memory flat, however many repositories there are. */
export class RunningServers {
  private readonly busy = new Map<RunningServer, Work>();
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

  has(spec: ServerSpec, tenant: string): boolean {
    return this.matching(spec, tenant).length > 0;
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
  take({ spec, tenant, language, brief }: Call, patient: boolean): RunningServer | null {
    const matching = this.matching(spec, tenant);
    const free = matching.find((running) => !this.busy.has(running));
    const waits = (patient && matching.length > 0) || (spec.builtIn && this.fillCores(matching));
    const running = free ?? (waits ? null : this.add(spec, tenant));
    if (!running) return null;
    this.busy.set(running, { language, brief, since: performance.now(), calls: 1 });
    this.idle.delete(running);
    return running;
  }

  /** The least busy server that has room for one more brief call. */
  share({ spec, tenant }: Call): RunningServer | null {
    const open = [...this.busy].filter(
      ([running, work]) => running.spec === spec && running.tenant === tenant && running.server.usable && work.brief,
    );
    const [running, work] = open.sort(([, a], [, b]) => a.calls - b.calls)[0] ?? [];
    if (!running || !work || work.calls >= MOST_SHARED_CALLS || !isWorking(work)) return null;
    work.calls++;
    return running;
  }

  release(running: RunningServer, reuse: boolean): void {
    const work = this.busy.get(running);
    if (!work) return;
    work.since = performance.now();
    if (--work.calls > 0) return;
    this.busy.delete(running);
    if (reuse && running.server.usable && this.busy.size + this.idle.size < this.cap) this.idle.set(running, true);
    else this.stop(running);
  }

  async close(): Promise<void> {
    this.idle.clear();
    for (const running of this.busy.keys()) this.stop(running);
    this.busy.clear();
    await Promise.all(this.stopping);
  }

  private matching(spec: ServerSpec, tenant: string): RunningServer[] {
    for (const running of [...this.idle.keys()]) if (!running.server.usable) this.idle.delete(running);
    return [...this.idle.keys(), ...this.busy.keys()].filter((each) => each.spec === spec && each.tenant === tenant);
  }

  /** More parsers than cores would each be slower, and each compile the same code again. */
  private fillCores(servers: readonly RunningServer[]): boolean {
    return (
      servers.flatMap((running) => this.busy.get(running) ?? []).filter(isWorking).length >= availableParallelism()
    );
  }

  private add(spec: ServerSpec, tenant: string): RunningServer | null {
    const working = [...this.busy.values()].filter(isWorking);
    if (working.length + this.idle.size >= this.cap && !this.idle.pop()) return null;
    return { server: this.start(spec), spec, tenant };
  }

  private stop({ server }: RunningServer): void {
    const stopped = server.stop().finally(() => this.stopping.delete(stopped));
    this.stopping.add(stopped);
  }
}
