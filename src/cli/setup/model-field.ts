import { InputError } from '../../domain/errors.ts';
import { Refusal } from '../../handlers/http/reply.ts';
import { loadServiceConfig, serviceVariables } from '../config/load-config.ts';
import { openModel } from '../wiring/model.ts';

/**
 * The variables to save for the model that the operator named, once it is sure that the server could start with it.
 * The page asks for no key, since its answers stay in the browser's history.
 */
export async function modelVariablesOf(answer: string): Promise<Record<string, string>> {
  if (!answer) return {};
  const chosen = { PR_AGENT_MODEL: answer };
  try {
    await openModel(loadServiceConfig({ ...serviceVariables(), ...chosen }));
    return chosen;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new Refusal(400, `${error.message} Go back to change the name, or add what is lacking to .env and reload.`);
  }
}
