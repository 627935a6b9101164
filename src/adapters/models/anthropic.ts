import Anthropic from '@anthropic-ai/sdk';
import * as z from 'zod';
import type { ModelReply, Prompt } from '../../domain/model.ts';
import { clientOptions, type ModelOptions, type Send } from './vendor.ts';

const messageSchema = z.object({
  content: z.array(z.object({ type: z.string(), text: z.string().optional() })),
  stop_reason: z.string().nullish(),
  usage: z.object({ input_tokens: z.number(), output_tokens: z.number() }).nullable().catch(null),
});

function endOf(stopReason: string | null | undefined): ModelReply['end'] {
  if (stopReason === 'end_turn') return 'complete';
  return stopReason === 'refusal' || stopReason === 'schema_enforcement_failed' ? 'refused' : 'cut-off';
}

/** The API takes no bound on a list's length. */
function withoutBounds(schema: Prompt['schema']): Prompt['schema'] {
  return JSON.parse(JSON.stringify(schema, (key, value) => (key === 'maxItems' ? undefined : value)));
}

export function connectAnthropic(options: ModelOptions): Send {
  const client = new Anthropic({ ...clientOptions(options), openTelemetry: false });
  return async ({ instructions, material, schema }, maxReplyTokens, signal) => {
    // The current API version rejects `temperature`.
    const message = await client.messages.create(
      {
        model: options.name,
        max_tokens: maxReplyTokens,
        system: instructions,
        messages: [{ role: 'user', content: material }],
        output_config: { format: { type: 'json_schema', schema: withoutBounds(schema) } },
      },
      { signal },
    );
    const { content, stop_reason, usage } = messageSchema.parse(message);
    return {
      end: endOf(stop_reason),
      text: content.map((block) => (block.type === 'text' ? block.text : '')).join(''),
      tokens: (usage && usage.input_tokens + usage.output_tokens) || null,
    };
  };
}
