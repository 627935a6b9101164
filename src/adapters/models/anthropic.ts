import Anthropic from '@anthropic-ai/sdk';
import * as z from 'zod';
import type { ModelReply } from '../../domain/model.ts';
import { clientOptions, type ModelOptions, NO_KEY, type SendPrompt, withoutBounds } from './vendor.ts';

const messageSchema = z.object({
  content: z.array(z.object({ type: z.string(), text: z.string().optional() })),
  stop_reason: z.string().nullish(),
  usage: z.object({ input_tokens: z.number(), output_tokens: z.number() }).nullable().catch(null),
});

function endOf(stopReason: string | null | undefined): ModelReply['end'] {
  if (stopReason === 'end_turn') return 'complete';
  return stopReason === 'refusal' || stopReason === 'schema_enforcement_failed' ? 'refused' : 'cut-off';
}

/** The Messages API, at Anthropic or at Vertex AI. */
export function sendMessages(messages: Pick<Anthropic['messages'], 'create'>, model: string): SendPrompt {
  return async ({ instructions, material, schema }, maxReplyTokens, signal) => {
    // The current API version rejects `temperature`.
    const message = await messages.create(
      {
        model,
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
      tokens: usage && { input: usage.input_tokens, output: usage.output_tokens },
    };
  };
}

export function connectAnthropic(options: ModelOptions): SendPrompt {
  const apiKey = options.variables.ANTHROPIC_API_KEY ?? NO_KEY;
  const client = new Anthropic({ ...clientOptions(options), apiKey, openTelemetry: false });
  return sendMessages(client.messages, options.name);
}
