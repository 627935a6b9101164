import { InputError } from '../../domain/errors.ts';
import type { Model } from '../../domain/model.ts';
import { variable } from '../config/environment.ts';
import type { Config } from '../config/load-config.ts';

export async function openModel({ env, settings: { model } }: Config): Promise<Model | null> {
  if (!model) return null;
  const keyName = model.provider === 'anthropic' ? 'ANTHROPIC_API_KEY' : 'OPENAI_API_KEY';
  const apiKey = variable(env, keyName);
  if (!apiKey && !model.base_url)
    throw new InputError(`The model judge has no key. Set ${keyName}, or model.base_url for a local server.`);
  const { createModel } = await import('../../adapters/models/create-model.ts');
  const { provider, name, base_url: baseUrl, max_tokens_field: maxTokensField, timeout: timeoutSeconds } = model;
  return createModel({ provider, name, apiKey, baseUrl, maxTokensField, timeoutSeconds });
}
