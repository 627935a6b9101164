import * as z from 'zod';
import { ServiceError } from '../../domain/errors.ts';
import { hashOf } from '../../domain/hash.ts';
import type { AnswerCache, Model, ModelReply, NoAnswer, Prompt } from '../../domain/model.ts';

/** Room for a model that reasons before it answers. */
const LONGEST_REPLY = 4000;
const SHORTEST_REPLY = 400;
/** Few enough that code, and text in any script, seldom takes more tokens than estimated. */
const BYTES_PER_TOKEN = 3;

const storedSchema = z.object({ version: z.literal(1), text: z.string(), tokens: z.number().nonnegative() });

export interface ModelAccess {
  model: Model;
  cache: AnswerCache;
  maxTokens: number;
}

const OVER_CAP: NoAnswer = { cause: 'the token cap was reached (`model.max_tokens_per_pr`)', failure: false };
const UNUSABLE: Record<ModelReply['end'], string> = {
  complete: 'its reply did not fit the schema',
  'cut-off': 'its reply was cut off',
  refused: 'it refused to answer',
};

const estimate = (text: string) => Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN);

function read<T>(schema: z.ZodType<T>, text: string): T | undefined {
  try {
    // A server that ignores the schema may let the model fence its JSON.
    return schema.safeParse(JSON.parse(text.trim().replace(/^```(?:json)?|```$/g, ''))).data;
  } catch {
    return undefined;
  }
}

/** One run's questions to a model, one after another, under one token cap. */
export class ModelSession {
  private spent = 0;
  private outage: NoAnswer | null = null;

  constructor(private readonly options: ModelAccess) {}

  async ask<T>(prompt: Prompt, schema: z.ZodType<T>): Promise<{ answer: T } | NoAnswer> {
    const { model, cache, maxTokens } = this.options;
    const size = estimate(prompt.instructions + prompt.material + JSON.stringify(prompt.schema));
    const room = Math.min(LONGEST_REPLY, maxTokens - this.spent - size);
    if (room < SHORTEST_REPLY) return OVER_CAP;

    const key = hashOf([model.id, prompt]);
    const stored = read(storedSchema, (await cache.get(key)) ?? '');
    const known = stored && read(schema, stored.text);
    if (stored && known) {
      // A kept answer counts too, so the same change meets the cap at the same criterion in every run.
      this.spent += stored.tokens;
      return { answer: known };
    }

    const reply = await this.call(prompt, room);
    if ('cause' in reply) return reply;
    const tokens = (reply.tokens && reply.tokens.input + reply.tokens.output) || size + estimate(reply.text);
    this.spent += tokens;
    if (reply.end === 'cut-off' && room < LONGEST_REPLY) return OVER_CAP;
    const answer = reply.end === 'complete' ? read(schema, reply.text) : undefined;
    if (!answer) return { cause: UNUSABLE[reply.end], failure: true };
    await cache.set(key, JSON.stringify({ version: 1, text: reply.text, tokens }));
    return { answer };
  }

  /** After one failed call it makes no other, or a dead server would cost a time-out for each criterion. */
  private async call(prompt: Prompt, room: number): Promise<ModelReply | NoAnswer> {
    try {
      return this.outage ?? (await this.options.model.ask(prompt, room));
    } catch (error) {
      if (!(error instanceof ServiceError)) throw error;
      this.outage = { cause: error.message, failure: true };
      return this.outage;
    }
  }
}
