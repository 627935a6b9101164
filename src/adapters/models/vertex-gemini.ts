import { GoogleGenAI } from '@google/genai';
import * as z from 'zod';
import type { ModelReply } from '../../domain/model.ts';
import { googleAccessOf, withoutVersion } from './google-access.ts';
import type { ModelOptions, SendPrompt } from './vendor.ts';

const count = z.number().default(0);

const candidateSchema = z.object({
  finishReason: z.string(),
  content: z.object({ parts: z.array(z.object({ text: z.string().optional() })).optional() }).optional(),
});

const responseSchema = z.object({
  candidates: z.tuple([candidateSchema], z.unknown()),
  usageMetadata: z
    .object({ promptTokenCount: count, candidatesTokenCount: count, thoughtsTokenCount: count })
    .nullable()
    .catch(null),
});

function endOf(finishReason: string): ModelReply['end'] {
  if (finishReason === 'STOP') return 'complete';
  return finishReason === 'MAX_TOKENS' ? 'cut-off' : 'refused';
}

/** Follows no redirect, and fails with the reply's headers, since the SDK's own error drops `Retry-After`. */
const strictFetch: typeof fetch = async (url, init) => {
  const response = await fetch(url, { ...init, redirect: 'manual' });
  if (response.ok) return response;
  await response.body?.cancel();
  throw Object.assign(new Error('Vertex AI refused'), { status: response.status, headers: response.headers });
};

export async function connectVertexGemini(options: ModelOptions): Promise<SendPrompt> {
  const { authClient, project, location } = await googleAccessOf(options);
  const address = options.baseUrl && { baseUrl: withoutVersion(options.baseUrl) };
  const httpOptions = { ...address, apiVersion: 'v1', fetch: strictFetch };
  const client = new GoogleGenAI({ vertexai: true, project, location, googleAuthOptions: { authClient }, httpOptions });
  return async ({ instructions, material, schema }, maxOutputTokens, abortSignal) => {
    const format = { responseMimeType: 'application/json', responseJsonSchema: schema };
    const response = await client.models.generateContent({
      model: options.name,
      contents: material,
      config: { ...format, systemInstruction: instructions, maxOutputTokens, abortSignal },
    });
    if (response.promptFeedback?.blockReason) return { end: 'refused', text: '', tokens: null };
    const { candidates, usageMetadata: usage } = responseSchema.parse(response);
    return {
      end: endOf(candidates[0].finishReason),
      text: candidates[0].content?.parts?.map(({ text }) => text ?? '').join('') ?? '',
      tokens: usage && { input: usage.promptTokenCount, output: usage.candidatesTokenCount + usage.thoughtsTokenCount },
    };
  };
}
