import {
  BedrockRuntimeClient,
  type BedrockRuntimeClientConfig,
  ConverseCommand,
  type ConverseCommandInput,
  ValidationException,
} from '@aws-sdk/client-bedrock-runtime';
import { FetchHttpHandler } from '@smithy/fetch-http-handler';
import * as z from 'zod';
import type { ModelReply } from '../../domain/model.ts';
import { type ModelOptions, type SendPrompt, withoutBounds } from './vendor.ts';

const converseSchema = z.object({
  output: z.object({ message: z.object({ content: z.array(z.object({ text: z.string().optional() })) }) }),
  stopReason: z.string(),
  usage: z.object({ inputTokens: z.number(), outputTokens: z.number() }).nullable().catch(null),
});

function endOf(stopReason: string): ModelReply['end'] {
  if (stopReason === 'end_turn') return 'complete';
  return stopReason === 'content_filtered' || stopReason === 'guardrail_intervened' ? 'refused' : 'cut-off';
}

/** With neither an API key nor an access key, the SDK looks in its usual places: a profile, or the machine's role. */
function credentialsOf({ variables }: ModelOptions): BedrockRuntimeClientConfig {
  const { AWS_BEARER_TOKEN_BEDROCK: token, AWS_SESSION_TOKEN: sessionToken, AWS_PROFILE: profile } = variables;
  const { AWS_ACCESS_KEY_ID: accessKeyId, AWS_SECRET_ACCESS_KEY: secretAccessKey } = variables;
  if (token) return { token: { token }, authSchemePreference: ['httpBearerAuth'] };
  if (!accessKeyId || !secretAccessKey) return profile ? { profile } : {};
  return { credentials: { accessKeyId, secretAccessKey, ...(sessionToken && { sessionToken }) } };
}

/** The Converse API, which is the same for every model on Bedrock. */
export function connectBedrock(options: ModelOptions): SendPrompt {
  // The SDK is bundled, so its warning about later releases on Node 20 is of no use to an operator.
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= 'true';
  const client = new BedrockRuntimeClient({
    ...credentialsOf(options),
    region: options.variables.AWS_REGION ?? options.variables.AWS_DEFAULT_REGION ?? '',
    ...(options.baseUrl && { endpoint: options.baseUrl }),
    maxAttempts: 1,
    // The default speaks only HTTP/2, and would bypass the proxy that `fetch` is given.
    requestHandler: new FetchHttpHandler({ requestInit: () => ({ redirect: 'manual' }) }),
  });
  return async ({ instructions, material, schema }, maxTokens, abortSignal) => {
    const converse = (more: Partial<ConverseCommandInput>) => {
      const messages = [{ role: 'user' as const, content: [{ text: material }] }];
      const input = { modelId: options.name, system: [{ text: instructions }], messages, ...more };
      return client.send(new ConverseCommand({ ...input, inferenceConfig: { maxTokens } }), { abortSignal });
    };
    const structure = { jsonSchema: { name: 'answer', schema: JSON.stringify(withoutBounds(schema)) } };
    const reply = await converse({ outputConfig: { textFormat: { type: 'json_schema', structure } } }).catch(
      (error) => {
        // Only some of Bedrock's models take a schema. The instructions describe the answer too.
        if (error instanceof ValidationException) return converse({});
        throw error;
      },
    );
    const { output, stopReason, usage } = converseSchema.parse(reply);
    return {
      end: endOf(stopReason),
      text: output.message.content.map(({ text }) => text ?? '').join(''),
      tokens: usage && { input: usage.inputTokens, output: usage.outputTokens },
    };
  };
}
