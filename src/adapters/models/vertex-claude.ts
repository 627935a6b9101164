import { AnthropicVertex } from '@anthropic-ai/vertex-sdk';
import { sendMessages } from './anthropic.ts';
import { googleAccessOf, withoutVersion } from './google-access.ts';
import { clientOptions, type ModelOptions, type SendPrompt } from './vendor.ts';

export async function connectVertexClaude(options: ModelOptions): Promise<SendPrompt> {
  const { authClient, project: projectId, location: region } = await googleAccessOf(options);
  const baseURL = options.baseUrl && `${withoutVersion(options.baseUrl)}/v1`;
  const access = { baseURL, authClient, projectId, region };
  const client = new AnthropicVertex({ ...clientOptions(options), ...access, openTelemetry: false });
  return sendMessages(client.messages, options.name);
}
