import { InputError } from '../../domain/errors.ts';
import { PROVIDERS, type Provider } from '../../domain/model.ts';
import { type Settings, settingsSchema } from '../../domain/settings/operator.ts';
import { type Variables, variable, webAddress } from './environment.ts';

/** `PROVIDER/NAME`. A name may hold further slashes. */
function parseModelChoice(text: string): { provider: Provider; name: string } {
  const [, first = '', name] = /^([^/]+)\/([\w.:@/+-]+)$/.exec(text) ?? [];
  const provider = PROVIDERS.find((known) => known === first.toLowerCase());
  if (provider && name) return { provider, name };
  throw new InputError(
    `The model (--model or PR_AGENT_MODEL) is not written as PROVIDER/NAME. The providers are ${PROVIDERS.join(', ')}.`,
  );
}

/** The settings, with the model and the address that the environment names in the place of the file's. */
export function withChosenModel(settings: Settings, env: Variables): Settings {
  const named = variable(env, 'PR_AGENT_MODEL');
  const choice = named ? parseModelChoice(named) : settings.model;
  if (!choice) return settings;
  // The file's address belongs to the file's provider. Another vendor's key must not go there.
  const inFile = choice.provider === settings.model?.provider ? settings.model.base_url : undefined;
  const base_url = webAddress(env, 'PR_AGENT_MODEL_URL', 'http://127.0.0.1:8080/v1') ?? inFile;
  return { ...settings, model: settingsSchema.shape.model.parse({ ...settings.model, ...choice, base_url }) };
}
