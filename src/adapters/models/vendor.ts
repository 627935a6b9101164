import type { ModelReply, Prompt } from '../../domain/model.ts';

export interface ModelOptions {
  provider: 'anthropic' | 'openai';
  name: string;
  /** A local server may need none. */
  apiKey?: string | null | undefined;
  baseUrl?: string | undefined;
  /** By default `max_completion_tokens` at OpenAI's own address, and `max_tokens` at any other. */
  maxTokensField?: 'max_tokens' | 'max_completion_tokens' | undefined;
  /** For one answer, with its retry. */
  timeoutSeconds: number;
}

/** One request, with no retry. Rejects with the SDK's own error, or a ZodError for a reply of another shape. */
export type Send = (prompt: Prompt, maxReplyTokens: number, signal: AbortSignal) => Promise<ModelReply>;

/** Timers overflow past 24 days. */
export function timeoutMsOf({ timeoutSeconds }: ModelOptions): number {
  return Math.min(Math.ceil(timeoutSeconds * 1000), 2 ** 31 - 1);
}

export function clientOptions(options: ModelOptions) {
  return {
    // Without a key an SDK would look for other credentials on the machine, and send them to this address.
    apiKey: options.apiKey || 'none',
    baseURL: options.baseUrl,
    timeout: timeoutMsOf(options),
    maxRetries: 0,
    logLevel: 'off' as const,
    // A redirect would carry the key and the code to an address that nobody set.
    fetchOptions: { redirect: 'manual' as const },
  };
}
