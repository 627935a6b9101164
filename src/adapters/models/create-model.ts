import { setTimeout as sleep } from 'node:timers/promises';
import { ServiceError } from '../../domain/errors.ts';
import { hashOf } from '../../domain/hash.ts';
import type { Model } from '../../domain/model.ts';
import { modelFailure } from './failure.ts';
import { type ModelOptions, type Send, timeoutMsOf } from './vendor.ts';

const RETRY_SECONDS = 0.5;

async function load(options: ModelOptions): Promise<Send> {
  if (options.provider === 'anthropic') return (await import('./anthropic.ts')).connectAnthropic(options);
  return (await import('./openai.ts')).connectOpenAi(options);
}

/** The vendor's SDK loads at the first question, so a run that is answered from the cache never pays for it. */
export function createModel(options: ModelOptions): Model {
  let connection: Promise<Send> | undefined;
  return {
    id: hashOf([options.provider, options.name, options.baseUrl ?? null]),
    async ask(prompt, maxReplyTokens) {
      connection ??= load(options);
      const send = await connection;
      const deadline = Date.now() + timeoutMsOf(options);
      const signal = AbortSignal.timeout(timeoutMsOf(options));
      // The SDKs' own retries would obey any Retry-After, however far past the deadline.
      for (let retried = false; ; retried = true) {
        try {
          return await send(prompt, maxReplyTokens, signal);
        } catch (error) {
          if (signal.aborted) {
            const message = `it did not answer within ${options.timeoutSeconds} s (\`model.timeout\`)`;
            throw new ServiceError('model', 'unavailable', message);
          }
          const failure = modelFailure(error);
          const wait = 1000 * (failure.retryAfterSeconds ?? RETRY_SECONDS);
          if (retried || !failure.transient || Date.now() + wait >= deadline) throw failure;
          await sleep(wait);
        }
      }
    },
  };
}
