import OpenAI, { AzureOpenAI } from 'openai';
import * as z from 'zod';
import type { ModelReply } from '../../domain/model.ts';
import { clientOptions, type ModelOptions, NO_KEY, type SendPrompt } from './vendor.ts';

/** The first general release of Azure's API with structured output. */
const AZURE_API_VERSION = '2024-10-21';

const choiceSchema = z.object({
  finish_reason: z.string().nullish(),
  message: z.object({ content: z.string().nullish(), refusal: z.string().nullish() }),
});

const completionSchema = z.object({
  choices: z.tuple([choiceSchema], z.unknown()),
  usage: z.object({ prompt_tokens: z.number(), completion_tokens: z.number() }).nullable().catch(null),
});

function endOf({ finish_reason, message }: z.output<typeof choiceSchema>): ModelReply['end'] {
  if (message.refusal || finish_reason === 'content_filter') return 'refused';
  return finish_reason === 'length' ? 'cut-off' : 'complete';
}

function sendChat(client: OpenAI, options: ModelOptions, atVendor: boolean): SendPrompt {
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
    return {
      end: endOf(choices[0]),
      text: choices[0].message.content ?? '',
      tokens: usage && { input: usage.prompt_tokens, output: usage.completion_tokens },
    };
  };
}

export function connectOpenAi(options: ModelOptions): SendPrompt {
  const client = new OpenAI({ ...clientOptions(options), apiKey: options.variables.OPENAI_API_KEY ?? NO_KEY });
  return sendChat(client, options, new URL(client.baseURL).hostname === 'api.openai.com');
}

export function connectAzure(options: ModelOptions): SendPrompt {
  const { AZURE_OPENAI_API_KEY, AZURE_OPENAI_ENDPOINT, OPENAI_API_VERSION } = options.variables;
  // Azure's portal shows the resource's address both bare and with a deployment's whole path.
  const resource = (options.baseUrl ?? AZURE_OPENAI_ENDPOINT ?? '').replace(/\/openai(\/.*)?$|\/$/, '');
  const client = new AzureOpenAI({
    ...clientOptions(options),
    baseURL: `${resource}/openai`,
    apiKey: AZURE_OPENAI_API_KEY ?? NO_KEY,
    apiVersion: OPENAI_API_VERSION ?? AZURE_API_VERSION,
  });
  return sendChat(client, options, true);
}
