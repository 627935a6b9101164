import { ServiceError } from '../../../domain/errors.ts';
import type { RedisLink } from '../../backend/redis.ts';
import { toMs } from '../../backend/timing.ts';
import type { Lease, Ledger, Outcome, TurnIn } from '../ledger.ts';
import type { QueueSettings } from '../settings.ts';
import { LEDGER_SCRIPTS, RECORD_VERSION } from './ledger-scripts.ts';

type Script = keyof typeof LEDGER_SCRIPTS;
type Arguments = (string | number)[];
type ClaimReply = [] | [key: string] | [key: string, group: string, attempt: number, notes: string[]];

export function redisLedger(redis: RedisLink, settings: QueueSettings): Ledger {
  for (const [name, lua] of Object.entries(LEDGER_SCRIPTS)) redis.client.defineCommand(name, { lua, numberOfKeys: 0 });
  const commands = redis.client as unknown as Record<Script, (args: Arguments) => Promise<unknown>>;
  const run = <Reply>(script: Script, args: Arguments = []) =>
    redis.call(() => commands[script](args)) as Promise<Reply>;
  const leaseMs = toMs(settings.leaseSeconds);

  async function finish({ key, token }: Lease, outcome: Outcome, onlyIfLapsed: boolean): Promise<TurnIn> {
    const args = [key, token, outcome.retryInMs ?? '', outcome.holdMs, Number(outcome.free), Number(onlyIfLapsed)];
    return turnIn(await run<number>('ledgerFinish', args));
  }

  return {
    async add(entries) {
      const args = entries.flatMap(({ key, group, note, delayMs }) => [key, group, note ?? '', delayMs]);
      const replies = await run<(number | 'newer')[]>('ledgerAdd', args);
      return replies.map((reply, index) => (reply === 'newer' ? newerRecord(entries[index]?.key) : turnIn(reply)));
    },
    async claim(token) {
      const reply = await run<ClaimReply>('ledgerClaim', [token, leaseMs, toMs(settings.batchWindowSeconds)]);
      if (reply.length === 0) return null;
      if (reply.length === 1) throw newerRecord(reply[0]);
      const [key, group, attempt, notes] = reply;
      return { key, group, token, attempt, notes };
    },
    renew: async ({ key, token }) => (await run<number>('ledgerRenew', [key, token, leaseMs])) === 1,
    finish: (lease, outcome) => finish(lease, outcome, false),
    revoke: (lease, outcome) => finish(lease, outcome, true),
    async overdue() {
      const [due, lapsed] = await run<[number, [string, string, number][]]>('ledgerOverdue');
      return { due, lapsed: lapsed.map(([key, token, attempt]) => ({ key, token, attempt })) };
    },
    async depth() {
      const [waiting, running] = await run<[number, number]>('ledgerDepth');
      return { waiting, running };
    },
  };
}

function turnIn(reply: number): TurnIn {
  return reply < 0 ? null : reply;
}

function newerRecord(key: string | undefined): ServiceError {
  const message = `The queued job ${key} was written by a newer release (this one reads format ${RECORD_VERSION}). Upgrade pr-agent.`;
  return new ServiceError('redis', 'bad-reply', message);
}
