import { messageOf } from '../domain/errors.ts';
import { CircuitBreaker } from './circuit-breaker.ts';
import type { Language } from './languages/language.ts';
import { ServerFailure } from './lsp/failure.ts';
import { LanguageServer } from './lsp/language-server.ts';
import type { ServerSpec } from './lsp/server-spec.ts';
import { type RunningServer, RunningServers } from './running-servers.ts';

export type Isolation = 'repository' | 'request' | 'none';

export interface PoolOptions {
  isolation: Isolation;
  /** How many servers one language may occupy. */
  poolSize: number;
  timeoutSeconds: number;
  idleSeconds: number;
  now?: () => number;
}

export interface ServerRequest {
  spec: ServerSpec;
  language: string;
  repository: string;
}

interface Waiter {
  since: number;
  brief: boolean;
  grant(running: RunningServer): void;
  refuse(failure: ServerFailure): void;
}

/** The calls that wait for one kind of server, in one language and repository. */
interface WaitingLine extends ServerRequest {
  waiters: Waiter[];
  served: number;
}

/** Waiting this long for a busy server is cheaper than starting another, unless many calls wait. */
const PATIENCE_MS = 1000;
const CROWD = 8;
const CROWD_PATIENCE_MS = 250;

/** A waiting line keeps its server for this many calls before the others get their turn. */
const TURN = 100;

/** Hands out servers. A call's time-out starts only once it has its server. */
export class ServerPool {
  private readonly servers: RunningServers;
  private readonly lines = new Map<string, WaitingLine>();
  private readonly breakers = new Map<string, CircuitBreaker>();
  private timer: NodeJS.Timeout | undefined;
  private closed = false;

  constructor(private readonly options: PoolOptions) {
    const start = (spec: ServerSpec) => new LanguageServer(spec, options.timeoutSeconds * 1000);
    this.servers = new RunningServers(start, Math.max(4, options.poolSize * 2), options.idleSeconds * 1000);
  }

  warm(request: ServerRequest, language: Language): void {
    if (this.closed || this.breakerOf(request).open) return;
    try {
      this.servers.warm(request.spec, this.tenantOf(request))?.prepare(language);
    } catch {
      // The first call meets the same failure, and has someone to tell.
    }
  }

  /** Brief calls may share a server. If that server fails, each is made again with a server to itself. */
  async use<T>(request: ServerRequest, work: (server: LanguageServer) => Promise<T>, brief = false): Promise<T> {
    const running = await this.serverFor(request, brief && this.options.isolation !== 'request');
    try {
      const result = await work(running.server);
      this.breakerOf(request).succeeded();
      return result;
    } catch (error) {
      if (!(error instanceof ServerFailure && error.fault === 'shared')) {
        this.breakerOf(request).failed();
        throw error;
      }
    } finally {
      this.servers.release(running, this.options.isolation !== 'request');
      this.dispatch();
    }
    return this.use(request, work);
  }

  async close(): Promise<void> {
    this.closed = true;
    this.dispatch();
    await this.servers.close();
  }

  private serverFor(request: ServerRequest, brief: boolean): Promise<RunningServer> {
    return new Promise((grant, refuse) => {
      const key = JSON.stringify([request.spec.name, request.language, this.tenantOf(request)]);
      const line = this.lines.get(key) ?? { ...request, waiters: [], served: 0 };
      this.lines.set(key, line);
      if (line.waiters.push({ since: performance.now(), brief, grant, refuse }) === 1) this.dispatch();
    });
  }

  private tenantOf({ repository }: ServerRequest): string {
    return this.options.isolation === 'none' ? '' : repository;
  }

  private breakerOf({ spec, language }: ServerRequest): CircuitBreaker {
    const key = `${language} ${spec.name}`;
    const breaker = this.breakers.get(key) ?? new CircuitBreaker(this.options.now);
    this.breakers.set(key, breaker);
    return breaker;
  }

  private dispatch(): void {
    clearTimeout(this.timer);
    let mayShare = true;
    for (const [key, line] of [...this.lines]) {
      while (line.waiters[0] && this.serve(line, line.waiters[0], mayShare)) line.waiters.shift();
      // This line waits for room, and a server that is kept fed never makes any.
      if (line.waiters[0] && !this.servers.has(line.spec, this.tenantOf(line))) mayShare = false;
      if (line.waiters.length > 0 && line.served < TURN) continue;
      this.lines.delete(key);
      if (line.waiters.length > 0) this.lines.set(key, { ...line, served: 0 });
    }
    if (this.lines.size > 0) this.timer = setTimeout(() => this.dispatch(), CROWD_PATIENCE_MS / 2);
  }

  /** Whether the waiter got its answer: a server or a refusal. */
  private serve(line: WaitingLine, waiter: Waiter, mayShare: boolean): boolean {
    const { spec, language } = line;
    const breaker = this.breakerOf(line);
    try {
      if (this.closed) throw new ServerFailure('closed', spec.name, 'was shut down');
      if (breaker.open) throw new ServerFailure('circuit-open', spec.name, 'keeps failing, and rests for a minute');
      const patience = line.waiters.length >= CROWD ? CROWD_PATIENCE_MS : PATIENCE_MS;
      const patient = this.options.isolation !== 'request' && performance.now() - waiter.since < patience;
      const call = { spec, language, tenant: this.tenantOf(line), brief: waiter.brief };
      const hasRoom = this.servers.countBusy(spec, language) < this.options.poolSize;
      const running =
        (hasRoom && this.servers.take(call, patient)) || (call.brief && mayShare && this.servers.share(call));
      if (!running) return false;
      breaker.started();
      line.served++;
      waiter.grant(running);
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
