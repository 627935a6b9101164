export const PROVIDERS = ['anthropic', 'openai', 'azure', 'bedrock', 'vertex'] as const;

export type Provider = (typeof PROVIDERS)[number];

export interface Prompt {
  instructions: string;
  /** Text from a ticket or a change. It is kept apart from the instructions, since anyone may have written it. */
  material: string;
  /** A JSON schema with closed objects, every property required and no `$ref`, which all servers take. */
  schema: Record<string, unknown>;
}

export interface ModelReply {
  end: 'complete' | 'cut-off' | 'refused';
  text: string;
  /** Null where the server does not count. */
  tokens: { input: number; output: number } | null;
}

export interface Model {
  /** Tells models apart in cache keys. It holds no secret. */
  id: string;
  /** Rejects with a ServiceError whose message is fit for a public report. */
  ask(prompt: Prompt, maxReplyTokens: number): Promise<ModelReply>;
}

export interface AnswerCache {
  get(key: string): Promise<string | null>;
  set(key: string, value: string): Promise<void>;
}

/** Why a question got no answer that counts. */
export interface NoAnswer {
  /** Completes "The model judge gave no verdict: …". */
  cause: string;
  /** Asking again may go better. */
  failure: boolean;
}

/** What one run sent to a model and got back. An answer from the cache costs nothing. */
export interface ModelUsage {
  requests: number;
  input_tokens: number;
  output_tokens: number;
}
