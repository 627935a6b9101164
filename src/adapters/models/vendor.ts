import type { ModelReply, Prompt, Provider } from '../../domain/model.ts';

export interface ModelOptions {
  provider: Provider;
  /** At Azure, the deployment's name. */
  name: string;
  baseUrl?: string | undefined;
  /** The provider's variables that are set. They may come from `.env`, where no SDK would find them. */
  variables: Readonly<Record<string, string | undefined>>;
  /** By default `max_completion_tokens` at OpenAI and Azure, and `max_tokens` at any other address. */
  maxTokensField?: 'max_tokens' | 'max_completion_tokens' | undefined;
  /** For one answer, with its retry. */
  timeoutSeconds: number;
}

/** One request, with no retry. Rejects with the SDK's own error, or a ZodError for a reply of another shape. */
export type SendPrompt = (prompt: Prompt, maxReplyTokens: number, signal: AbortSignal) => Promise<ModelReply>;

/** Without a key an SDK would look for other credentials on the machine, and send them to a local server. */
export const NO_KEY = 'none';

/** Timers overflow past 24 days. */
export function timeoutMsOf({ timeoutSeconds }: ModelOptions): number {
  return Math.min(Math.ceil(timeoutSeconds * 1000), 2 ** 31 - 1);
}

/** What Anthropic's and OpenAI's SDKs take alike. */
export function clientOptions(options: ModelOptions) {
  return {
    baseURL: options.baseUrl,
    timeout: timeoutMsOf(options),
    maxRetries: 0,
    logLevel: 'off' as const,
    // A redirect would carry the key and the code to an address that nobody set.
    fetchOptions: { redirect: 'manual' as const },
  };
}

/** Claude takes no bound on a list's length, whoever serves it. */
export function withoutBounds(schema: Prompt['schema']): Prompt['schema'] {
  return JSON.parse(JSON.stringify(schema, (key, value) => (key === 'maxItems' ? undefined : value)));
}
