import OpenAI from 'openai';
import * as z from 'zod';
import type { ModelReply } from '../../domain/model.ts';
import { clientOptions, type ModelOptions, type Send } from './vendor.ts';

const choiceSchema = z.object({
  finish_reason: z.string().nullish(),
  message: z.object({ content: z.string().nullish(), refusal: z.string().nullish() }),
});

const completionSchema = z.object({
  choices: z.tuple([choiceSchema], z.unknown()),
  usage: z.object({ total_tokens: z.number() }).nullable().catch(null),
});

function endOf({ finish_reason, message }: z.output<typeof choiceSchema>): ModelReply['end'] {
  if (message.refusal || finish_reason === 'content_filter') return 'refused';
  return finish_reason === 'length' ? 'cut-off' : 'complete';
}

export function connectOpenAi(options: ModelOptions): Send {
  const client = new OpenAI(clientOptions(options));
  const atVendor = new URL(client.baseURL).hostname === 'api.openai.com';
  const limitField = options.maxTokensField ?? (atVendor ? 'max_completion_tokens' : 'max_tokens');
  return async ({ instructions, material, schema }, maxReplyTokens, signal) => {
    const completion = await client.chat.completions.create(
      {
        model: options.name,
        [limitField]: maxReplyTokens,
        // The reasoning models, which need the newer field, reject a temperature.
        ...(limitField === 'max_tokens' && { temperature: 0 }),
        messages: [
          { role: 'system', content: instructions },
          { role: 'user', content: material },
        ],
        response_format: { type: 'json_schema', json_schema: { name: 'answer', schema, strict: true } },
      },
      { signal },
    );
    const { choices, usage } = completionSchema.parse(completion);
    return { end: endOf(choices[0]), text: choices[0].message.content ?? '', tokens: usage?.total_tokens || null };
  };
}
