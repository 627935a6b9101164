import type { Provider } from '../../domain/model.ts';
import type { ModelOptions, SendPrompt } from './vendor.ts';

interface ProviderEntry {
  /** Every variable that it reads. */
  variables: string[];
  /** What must still be set before it can be asked, if anything. */
  lacks(options: ModelOptions): string | null;
  /** Loads the vendor's SDK. */
  connect(options: ModelOptions): Promise<SendPrompt>;
}

const keyOrServer =
  (name: string): ProviderEntry['lacks'] =>
  ({ variables, baseUrl }) =>
    variables[name] || baseUrl ? null : `has no key. Set ${name}, or PR_AGENT_MODEL_URL for a local server`;

export const MODEL_PROVIDERS: Record<Provider, ProviderEntry> = {
  anthropic: {
    variables: ['ANTHROPIC_API_KEY'],
    lacks: keyOrServer('ANTHROPIC_API_KEY'),
    connect: async (options) => (await import('./anthropic.ts')).connectAnthropic(options),
  },
  openai: {
    variables: ['OPENAI_API_KEY'],
    lacks: keyOrServer('OPENAI_API_KEY'),
    connect: async (options) => (await import('./openai.ts')).connectOpenAi(options),
  },
  azure: {
    variables: ['AZURE_OPENAI_API_KEY', 'AZURE_OPENAI_ENDPOINT', 'OPENAI_API_VERSION'],
    lacks({ variables, baseUrl }) {
      if (!URL.canParse(baseUrl ?? variables.AZURE_OPENAI_ENDPOINT ?? ''))
        return 'has no address. Set AZURE_OPENAI_ENDPOINT, like https://example.openai.azure.com';
      return variables.AZURE_OPENAI_API_KEY ? null : 'has no key. Set AZURE_OPENAI_API_KEY';
    },
    connect: async (options) => (await import('./openai.ts')).connectAzure(options),
  },
  bedrock: {
    variables: [
      'AWS_REGION',
      'AWS_DEFAULT_REGION',
      'AWS_BEARER_TOKEN_BEDROCK',
      'AWS_ACCESS_KEY_ID',
      'AWS_SECRET_ACCESS_KEY',
      'AWS_SESSION_TOKEN',
      'AWS_PROFILE',
    ],
    // The region decides where the code goes, so it is never guessed.
    lacks: ({ variables }) =>
      variables.AWS_REGION || variables.AWS_DEFAULT_REGION ? null : 'has no region. Set AWS_REGION',
    connect: async (options) => (await import('./bedrock.ts')).connectBedrock(options),
  },
  vertex: {
    variables: [
      'GOOGLE_CLOUD_PROJECT',
      'GOOGLE_CLOUD_LOCATION',
      'GOOGLE_APPLICATION_CREDENTIALS',
      'GOOGLE_OAUTH_ACCESS_TOKEN',
      'ANTHROPIC_VERTEX_PROJECT_ID',
      'CLOUD_ML_REGION',
    ],
    lacks: ({ variables }) =>
      variables.GOOGLE_CLOUD_PROJECT || variables.ANTHROPIC_VERTEX_PROJECT_ID
        ? null
        : 'has no project. Set GOOGLE_CLOUD_PROJECT',
    connect: async (options) =>
      options.name.startsWith('claude')
        ? (await import('./vertex-claude.ts')).connectVertexClaude(options)
        : (await import('./vertex-gemini.ts')).connectVertexGemini(options),
  },
};
