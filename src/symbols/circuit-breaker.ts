const FAILURES = 5;
const RETRY_MS = 60_000;

/** Opens after five failures in a row. Each minute after that, it lets one call try. */
export class CircuitBreaker {
  private failures = 0;
  private retryAt = 0;

  constructor(private readonly now: () => number = Date.now) {}

  get open(): boolean {
    return this.failures >= FAILURES && this.now() < this.retryAt;
  }

  /** While the trial call runs, the breaker stays open for the others. */
  started(): void {
    this.retryAt = this.now() + RETRY_MS;
  }

  succeeded(): void {
    this.failures = 0;
  }

  failed(): void {
    this.failures++;
    this.retryAt = this.now() + RETRY_MS;
  }
}
