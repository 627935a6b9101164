import type { Model } from '../../domain/model.ts';
import { variable } from '../config/environment.ts';
import type { Config } from '../config/load-config.ts';

export async function openModel({ env, settings: { model }, model: standIn }: Config): Promise<Model | null> {
  if (standIn || !model) return standIn ?? null;
  const { createModel } = await import('../../adapters/models/create-model.ts');
  const { provider, name, base_url: baseUrl, max_tokens_field: maxTokensField, timeout: timeoutSeconds } = model;
  const variables = Object.fromEntries(Object.keys(env).map((key) => [key, variable(env, key)]));
  return createModel({ provider, name, baseUrl, variables, maxTokensField, timeoutSeconds });
}
