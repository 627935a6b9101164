import Bottleneck from 'bottleneck';
import * as z from 'zod';
import { ServiceError } from '../../domain/errors.ts';
import { hashOf } from '../../domain/hash.ts';
import type { AnswerCache, Model, ModelReply, ModelUsage, NoAnswer, Prompt } from '../../domain/model.ts';

/** Few enough that code, and text in any script, seldom takes more tokens than estimated. */
export const BYTES_PER_TOKEN = 3;
const SHORTEST_REPLY = 400;
const REQUESTS_AT_ONCE = 4;

const storedSchema = z.object({ version: z.literal(1), text: z.string() });

export interface ModelAccess {
  model: Model;
  cache: AnswerCache;
  maxTokens: number;
}

/** How many tokens a reply may take, and whether the cap made them fewer than were wanted. */
export interface ReplyRoom {
  tokens: number;
  capped: boolean;
}

export const OVER_CAP: NoAnswer = { cause: 'the token cap was reached (`model.max_tokens_per_pr`)', failure: false };
export const MALFORMED: NoAnswer = { cause: 'its reply did not fit the schema', failure: true };

const estimate = (text: string) => Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN);
const sizeOf = ({ instructions, material, schema }: Prompt) =>
  estimate(instructions + material + JSON.stringify(schema));

function read<T>(schema: z.ZodType<T>, text: string): T | undefined {
  try {
    // A server that ignores the schema may let the model fence its JSON.
    return schema.safeParse(JSON.parse(text.trim().replace(/^```(?:json)?|```$/g, ''))).data;
  } catch {
    return undefined;
  }
}

/** One run's requests to a model: a few at once, under one token cap. */
export class ModelSession {
  readonly usage: ModelUsage = { requests: 0, input_tokens: 0, output_tokens: 0 };
  private readonly limiter = new Bottleneck({ maxConcurrent: REQUESTS_AT_ONCE });
  private reserved = 0;
  private outage: NoAnswer | null = null;

  constructor(private readonly access: ModelAccess) {}

  /**
   * Sets aside the most that a request may cost, or gives null if it does not fit. A question that the cache answers
   * counts too, so the same change meets the cap at the same criterion in every run.
   */
  reserve(prompt: Prompt, replyTokens: number): ReplyRoom | null {
    const size = sizeOf(prompt);
    const tokens = Math.min(replyTokens, this.access.maxTokens - this.reserved - size);
    if (tokens < SHORTEST_REPLY) return null;
    this.reserved += size + tokens;
    return { tokens, capped: tokens < replyTokens };
  }

  /** `question` is all that the answer depends on, as plain data. */
  async recall<T>(question: unknown, schema: z.ZodType<T>): Promise<T | undefined> {
    const stored = read(storedSchema, (await this.access.cache.get(this.keyOf(question))) ?? '');
    return stored && read(schema, stored.text);
  }

  keep(question: unknown, answer: unknown): Promise<void> {
    return this.access.cache.set(this.keyOf(question), JSON.stringify({ version: 1, text: JSON.stringify(answer) }));
  }

  async ask<T>(prompt: Prompt, room: ReplyRoom, schema: z.ZodType<T>): Promise<{ answer: T } | NoAnswer> {
    const reply = await this.limiter.schedule(() => this.send(prompt, room.tokens));
    if ('cause' in reply) return reply;
    this.usage.input_tokens += reply.tokens?.input || sizeOf(prompt);
    this.usage.output_tokens += reply.tokens?.output || estimate(reply.text);
    if (reply.end === 'refused') return { cause: 'it refused to answer', failure: true };
    if (reply.end === 'cut-off') return room.capped ? OVER_CAP : { cause: 'its reply was cut off', failure: true };
    const answer = read(schema, reply.text);
    return answer ? { answer } : MALFORMED;
  }

  private keyOf(question: unknown): string {
    return hashOf([this.access.model.id, question]);
  }

  /** After one failed request it starts no other, or a dead server would cost a time-out for each. */
  private async send(prompt: Prompt, replyTokens: number): Promise<ModelReply | NoAnswer> {
    if (this.outage) return this.outage;
    try {
      this.usage.requests++;
      return await this.access.model.ask(prompt, replyTokens);
    } catch (error) {
      if (!(error instanceof ServiceError)) throw error;
      this.outage = { cause: error.message, failure: true };
      return this.outage;
    }
  }
}
