/** Structured output takes closed objects with every property required. */
function schemaFlaw(schema) {
  if (schema?.type !== 'object') return 'The schema needs an object at its root';
  if (schema.additionalProperties !== false) return 'The schema needs additionalProperties: false';
  const optional = Object.keys(schema.properties).find((name) => !schema.required.includes(name));
  return optional && `${optional} must be required`;
}

const anthropic = {
  flawIn(body) {
    if (!Number.isInteger(body.max_tokens)) return 'max_tokens is required';
    if (/"max(?:Items|Length)"/.test(JSON.stringify(body.output_config))) return 'Length limits are not supported';
    const sampling = ['temperature', 'top_p', 'top_k'].find((name) => name in body);
    return sampling ? `${sampling} is not supported` : schemaFlaw(body.output_config?.format?.schema);
  },
  read: (body) => ({
    instructions: body.system,
    material: body.messages[0].content,
    schema: body.output_config.format.schema,
    maxTokens: body.max_tokens,
  }),
  reply: (text, end, input_tokens, output_tokens) => ({
    id: 'msg_1',
    type: 'message',
    role: 'assistant',
    content: [
      { type: 'thinking', thinking: 'Let me read the lines.', signature: 'c2ln' },
      { type: 'text', text },
    ],
    stop_reason: { complete: 'end_turn', 'cut-off': 'max_tokens', refused: 'refusal' }[end],
    usage: { input_tokens, output_tokens },
  }),
};

const openai = {
  flawIn(body) {
    if ('max_tokens' in body && 'max_completion_tokens' in body) return 'Set only one token limit';
    return schemaFlaw(body.response_format?.json_schema?.schema);
  },
  read: (body) => ({
    instructions: body.messages[0].content,
    material: body.messages[1].content,
    schema: body.response_format.json_schema.schema,
    maxTokens: body.max_tokens ?? body.max_completion_tokens,
  }),
  reply: (text, end, prompt_tokens, completion_tokens) => ({
    id: 'chatcmpl-1',
    object: 'chat.completion',
    choices: [
      {
        index: 0,
        finish_reason: end === 'cut-off' ? 'length' : 'stop',
        message: {
          role: 'assistant',
          ...(end === 'refused' ? { content: null, refusal: 'I cannot help.' } : { content: text, refusal: null }),
        },
      },
    ],
    usage: { prompt_tokens, completion_tokens, total_tokens: prompt_tokens + completion_tokens },
  }),
};

const vertexClaude = {
  ...anthropic,
  flawIn: (body) => (body.anthropic_version && !body.model ? anthropic.flawIn(body) : 'The model belongs in the path'),
};

const gemini = {
  flawIn: ({ generationConfig }) =>
    generationConfig?.responseMimeType === 'application/json'
      ? schemaFlaw(generationConfig.responseJsonSchema)
      : 'A schema needs the JSON type',
  read: (body) => ({
    instructions: body.systemInstruction.parts[0].text,
    material: body.contents[0].parts[0].text,
    schema: body.generationConfig.responseJsonSchema,
    maxTokens: body.generationConfig.maxOutputTokens,
  }),
  reply: (text, end, promptTokenCount, output) => ({
    candidates: [
      {
        content: { role: 'model', parts: [{ text }] },
        finishReason: { complete: 'STOP', 'cut-off': 'MAX_TOKENS', refused: 'SAFETY' }[end],
      },
    ],
    usageMetadata: { promptTokenCount, candidatesTokenCount: output - 1, thoughtsTokenCount: 1 },
  }),
};

const schemaAtBedrock = (body) => JSON.parse(body.outputConfig?.textFormat.structure.jsonSchema.schema ?? 'null');

const bedrock = {
  flawIn: (body) => body.outputConfig && schemaFlaw(schemaAtBedrock(body)),
  read: (body) => ({
    instructions: body.system[0].text,
    material: body.messages[0].content[0].text,
    schema: schemaAtBedrock(body),
    maxTokens: body.inferenceConfig.maxTokens,
  }),
  reply: (text, end, inputTokens, outputTokens) => ({
    output: {
      message: { role: 'assistant', content: [{ reasoningContent: { reasoningText: { text: 'Well.' } } }, { text }] },
    },
    stopReason: { complete: 'end_turn', 'cut-off': 'max_tokens', refused: 'content_filtered' }[end],
    usage: { inputTokens, outputTokens, totalTokens: inputTokens + outputTokens },
    metrics: { latencyMs: 1 },
  }),
};

const AT_VERTEX = '^/v1/projects/[^/]+/locations/[^/]+/publishers';

const ROUTES = [
  [/^\/v1\/messages$/, anthropic],
  [/^\/v1\/chat\/completions$/, openai],
  [/^\/openai\/deployments\/[^/]+\/chat\/completions\?api-version=./, openai],
  [/^\/model\/[^/]+\/converse$/, bedrock],
  [new RegExp(`${AT_VERTEX}/anthropic/models/[^/]+:rawPredict$`), vertexClaude],
  [new RegExp(`${AT_VERTEX}/google/models/[^/]+:generateContent$`), gemini],
];

export const apiAt = (path) => ROUTES.find(([route]) => route.test(path))?.[1];
