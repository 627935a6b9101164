import { setTimeout as sleep } from 'node:timers/promises';
import type { Lease, Ledger, Outcome, TurnIn } from './ledger.ts';

const RETRY_MS = 200;

/** A lease that this process holds, and renews until it is settled. */
export class HeldLease {
  private readonly renewal: NodeJS.Timeout;
  private lost = false;
  private outcome: Outcome | null = null;

  /** `confirmedAt` is a `performance.now()` from before the ledger granted the lease. */
  constructor(
    private readonly ledger: Ledger,
    private readonly lease: Lease,
    private readonly leaseMs: number,
    private confirmedAt: number,
  ) {
    this.renewal = setInterval(() => void this.holds(), leaseMs / 3);
  }

  /** Renews it too, so a true answer is good for a whole lease. */
  async holds(): Promise<boolean> {
    if (this.lost || this.outcome) return false;
    const askedAt = performance.now();
    try {
      if (await this.ledger.renew(this.lease)) this.confirmedAt = Math.max(this.confirmedAt, askedAt);
      else this.lost = true;
    } catch {
      // With the ledger out of reach, the lease lasts as long as it was last granted for.
    }
    return !this.lost && performance.now() < this.confirmedAt + this.leaseMs;
  }

  /** Records the outcome, through any outage, until told to give up. The first outcome stands. */
  async settle(outcome: Outcome, giveUp: AbortSignal): Promise<TurnIn> {
    clearInterval(this.renewal);
    this.outcome ??= outcome;
    for (;;) {
      try {
        return await this.ledger.finish(this.lease, this.outcome);
      } catch (error) {
        if (giveUp.aborted) throw error;
        await sleep(RETRY_MS);
      }
    }
  }
}
