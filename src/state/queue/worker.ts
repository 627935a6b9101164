import { randomUUID } from 'node:crypto';
import { messageOf } from '../../domain/errors.ts';
import type { Log } from '../../domain/log.ts';
import type { Run } from '../../domain/queue.ts';
import { toMs, waitAtMost } from '../backend/timing.ts';
import type { Dispatcher } from './dispatcher.ts';
import { HeldLease } from './held-lease.ts';
import type { Claim, Ledger, Outcome, TurnIn } from './ledger.ts';
import { afterFailure, afterLostLease, DONE, HANDED_BACK } from './outcome.ts';
import type { QueueSettings } from './settings.ts';

/** Runs one job per turn, and looks after jobs whose turn or worker was lost. */
export class Worker {
  private readonly held = new Map<string, HeldLease>();
  private readonly turns = new Set<Promise<void>>();
  private readonly claims = new Set<Promise<unknown>>();
  private readonly ended = new AbortController();
  private stopping = false;
  private patrolTimer: NodeJS.Timeout | undefined;
  private lastTrouble: string | null = null;

  constructor(
    private readonly ledger: Ledger,
    private readonly dispatcher: Dispatcher,
    private readonly handle: (run: Run) => Promise<void>,
    private readonly settings: QueueSettings,
    private readonly log: Log,
  ) {}

  async start(): Promise<void> {
    await this.dispatcher.start(() => tracked(this.turns, this.takeTurn().catch(this.report)));
    await this.patrol();
  }

  async stop(): Promise<void> {
    this.stopping = true;
    clearTimeout(this.patrolTimer);
    await this.dispatcher.stop();
    await waitAtMost(toMs(this.settings.shutdownSeconds), Promise.all(this.turns));
    this.ended.abort();
    await Promise.allSettled(this.claims);
    await Promise.all([...this.held.values()].map((lease) => this.settle(lease, HANDED_BACK).catch(this.report)));
  }

  private async takeTurn(): Promise<void> {
    if (this.stopping) return;
    const askedAt = performance.now();
    const claim = await tracked(this.claims, this.ledger.claim(randomUUID()));
    if (!claim) return;
    const lease = new HeldLease(this.ledger, claim, toMs(this.settings.leaseSeconds), askedAt);
    this.held.set(claim.token, lease);
    try {
      const outcome = this.stopping ? HANDED_BACK : await this.run(claim, lease);
      if (!this.ended.signal.aborted) await this.settle(lease, outcome);
    } finally {
      // Once the wait for running jobs is over, `stop` hands back whatever is still held.
      if (!this.ended.signal.aborted) this.held.delete(claim.token);
    }
  }

  private async run({ key, group, notes, attempt }: Claim, lease: HeldLease): Promise<Outcome> {
    try {
      await this.handle({
        key,
        group,
        notes: notes.map((note) => JSON.parse(note)),
        attempt,
        lastAttempt: attempt >= this.settings.attempts,
        holdsLease: () => lease.holds(),
      });
      return DONE;
    } catch (error) {
      const outcome = afterFailure(error, attempt, this.settings);
      const fields = { key, attempt, cause: messageOf(error), retry_in_ms: outcome.retryInMs };
      if (outcome.free) this.log.info(fields, 'job put off');
      else if (outcome.retryInMs === null) this.log.error(fields, 'job failed for good');
      else this.log.warn(fields, 'job failed and will be retried');
      return outcome;
    }
  }

  private async settle(lease: HeldLease, outcome: Outcome): Promise<void> {
    this.announce(await lease.settle(outcome, this.ended.signal));
  }

  private async patrol(): Promise<void> {
    if (this.stopping) return;
    await this.recover().catch(this.report);
    if (this.stopping) return;
    const everyMs = Math.min(this.dispatcher.catchUpMs, toMs(this.settings.leaseSeconds) / 3);
    this.patrolTimer = setTimeout(() => void this.patrol(), everyMs);
  }

  private async recover(): Promise<void> {
    const { due, lapsed } = await this.ledger.overdue();
    for (const lease of lapsed) {
      // Our own run is alive, only late with its renewal.
      if (this.held.has(lease.token)) continue;
      const outcome = afterLostLease(lease.attempt, this.settings);
      this.announce(await this.ledger.revoke(lease, outcome));
      const fields = { key: lease.key, attempt: lease.attempt };
      if (outcome.retryInMs === null) this.log.error(fields, 'job given up: it keeps ending its worker');
      else this.log.warn(fields, 'job lost its worker and will run again');
    }
    if (due > 0 && this.turns.size < this.settings.concurrency) await this.dispatcher.catchUp(due);
    this.lastTrouble = null;
  }

  private announce(turnIn: TurnIn): void {
    if (turnIn !== null) this.dispatcher.announce([turnIn]);
  }

  /** An outage is logged once, not at each patrol. */
  private readonly report = (error: unknown): void => {
    const cause = messageOf(error);
    if (cause !== this.lastTrouble) this.log.warn({ cause }, 'the queue cannot use its records');
    this.lastTrouble = cause;
  };
}

function tracked<T>(unsettled: Set<Promise<unknown>>, work: Promise<T>): Promise<T> {
  const forget = () => unsettled.delete(work);
  unsettled.add(work);
  work.then(forget, forget);
  return work;
}
