export interface QueueSettings {
  batchWindowSeconds: number;
  /** Runs at once in this process. */
  concurrency: number;
  /** How long a silent worker keeps a key. */
  leaseSeconds: number;
  /** Failed runs before one is a last attempt. */
  attempts: number;
  /** The wait after the first failure. It doubles with each further one. */
  backoffSeconds: number;
  /** How long `close` waits for running jobs. */
  shutdownSeconds: number;
}
