import { messageOf } from '../domain/errors.ts';
import { CircuitBreaker } from './circuit-breaker.ts';
import { ServerFailure } from './lsp/failure.ts';
import { LanguageServer } from './lsp/language-server.ts';
import type { ServerSpec } from './lsp/server-spec.ts';
import { type Slot, Slots } from './slots.ts';

export type Isolation = 'repository' | 'request' | 'none';

export interface PoolOptions {
  isolation: Isolation;
  /** How many servers one language may occupy. */
  poolSize: number;
  timeoutSeconds: number;
  idleSeconds: number;
  now?: () => number;
}

export interface Need {
  spec: ServerSpec;
  language: string;
  repository: string;
}

interface Waiter {
  since: number;
  grant(slot: Slot): void;
  refuse(failure: ServerFailure): void;
}

/** The calls that wait for one kind of server, in one language and repository. */
interface Lane extends Need {
  waiters: Waiter[];
  served: number;
}

/** Waiting this long for a busy server is cheaper than starting another, unless many calls wait. */
const PATIENCE_MS = 1000;
const CROWD = 8;
const CROWD_PATIENCE_MS = 250;

/** A lane keeps its server for this many calls before the others get their turn. */
const TURN = 100;

/** Hands out servers, one call at a time each. A call's time-out starts only once it has its server. */
export class ServerPool {
  private readonly slots: Slots;
  private readonly lanes = new Map<string, Lane>();
  private readonly breakers = new Map<string, CircuitBreaker>();
  private timer: NodeJS.Timeout | undefined;
  private closed = false;

  constructor(private readonly options: PoolOptions) {
    const start = (spec: ServerSpec) => new LanguageServer(spec, options.timeoutSeconds * 1000);
    this.slots = new Slots(start, Math.max(4, options.poolSize * 2), options.idleSeconds * 1000);
  }

  warm(need: Need): void {
    if (this.closed || this.breakerOf(need).open) return;
    try {
      this.slots.warm(need.spec, this.tenantOf(need));
    } catch {
      // The first call meets the same failure, and has someone to tell.
    }
  }

  async use<T>(need: Need, work: (server: LanguageServer) => Promise<T>): Promise<T> {
    const slot = await new Promise<Slot>((grant, refuse) => {
      const key = JSON.stringify([need.spec.name, need.language, this.tenantOf(need)]);
      const lane = this.lanes.get(key) ?? { ...need, waiters: [], served: 0 };
      this.lanes.set(key, lane);
      if (lane.waiters.push({ since: performance.now(), grant, refuse }) === 1) this.dispatch();
    });
    try {
      const result = await work(slot.server);
      this.breakerOf(need).succeeded();
      return result;
    } catch (error) {
      this.breakerOf(need).failed();
      throw error;
    } finally {
      this.slots.release(slot, this.options.isolation !== 'request');
      this.dispatch();
    }
  }

  async close(): Promise<void> {
    this.closed = true;
    this.dispatch();
    await this.slots.close();
  }

  private tenantOf({ repository }: Need): string {
    return this.options.isolation === 'none' ? '' : repository;
  }

  private breakerOf({ spec, language }: Need): CircuitBreaker {
    const key = `${language} ${spec.name}`;
    const breaker = this.breakers.get(key) ?? new CircuitBreaker(this.options.now);
    this.breakers.set(key, breaker);
    return breaker;
  }

  private dispatch(): void {
    clearTimeout(this.timer);
    for (const [key, lane] of [...this.lanes]) {
      while (lane.waiters[0] && this.serve(lane, lane.waiters[0])) lane.waiters.shift();
      if (lane.waiters.length > 0 && lane.served < TURN) continue;
      this.lanes.delete(key);
      if (lane.waiters.length > 0) this.lanes.set(key, { ...lane, served: 0 });
    }
    if (this.lanes.size > 0) this.timer = setTimeout(() => this.dispatch(), CROWD_PATIENCE_MS / 2);
  }

  /** Whether the waiter got its answer: a server or a refusal. */
  private serve(lane: Lane, waiter: Waiter): boolean {
    const { spec, language } = lane;
    const breaker = this.breakerOf(lane);
    try {
      if (this.closed) throw new ServerFailure('closed', spec.name, 'was shut down');
      if (breaker.open) throw new ServerFailure('circuit-open', spec.name, 'keeps failing, and rests for a minute');
      if (this.slots.busyWith(spec, language) >= this.options.poolSize) return false;
      const patience = lane.waiters.length >= CROWD ? CROWD_PATIENCE_MS : PATIENCE_MS;
      const patient = this.options.isolation !== 'request' && performance.now() - waiter.since < patience;
      const slot = this.slots.take(spec, this.tenantOf(lane), language, patient);
      if (!slot) return false;
      breaker.started();
      lane.served++;
      waiter.grant(slot);
    } catch (error) {
      waiter.refuse(
        error instanceof ServerFailure
          ? error
          : new ServerFailure('start', spec.name, `could not start: ${messageOf(error)}`),
      );
    }
    return true;
  }
}
