import { setTimeout as sleep } from 'node:timers/promises';
import { InputError, ServiceError } from '../../domain/errors.ts';
import { hashOf } from '../../domain/hash.ts';
import type { Model } from '../../domain/model.ts';
import { modelFailure } from './failure.ts';
import { MODEL_PROVIDERS } from './providers.ts';
import { type ModelOptions, type SendPrompt, timeoutMsOf } from './vendor.ts';

const RETRY_SECONDS = 0.5;

/** The vendor's SDK loads at the first question, so a run that is answered from the cache never pays for it. */
export function createModel(options: ModelOptions): Model {
  const provider = MODEL_PROVIDERS[options.provider];
  const lack = provider.lacks(options);
  if (lack) throw new InputError(`The model judge ${lack}.`);
  let send: SendPrompt | undefined;
  return {
    id: hashOf([options.provider, options.name, options.baseUrl ?? null]),
    async ask(prompt, maxReplyTokens) {
      send ??= await provider.connect(options);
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
