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
  /** Prompt and reply together. Null where the server does not count. */
  tokens: number | null;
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
