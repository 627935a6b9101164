import { failure, type Observation, ok } from '../../domain/diagnosis.ts';
import { ServiceError } from '../../domain/errors.ts';
import type { Prompt } from '../../domain/model.ts';
import type { Config } from '../config/load-config.ts';
import { openModel } from '../wiring/model.ts';

/** Room for a model that reasons before it answers. */
const REPLY_TOKENS = 2000;

const TRIAL: Prompt = {
  instructions: 'Answer with one JSON object. Its "sum" is the sum of the numbers in the next message.',
  material: '17, 25',
  schema: { type: 'object', properties: { sum: { type: 'integer' } }, required: ['sum'], additionalProperties: false },
};

/** Asks the model one small question, which holds no code and no ticket. */
export async function tryModel(config: Config): Promise<Observation[]> {
  const model = await openModel(config);
  if (!model) return [];
  const name = `${config.settings.model?.provider}/${config.settings.model?.name}`;
  const reply = await model.ask(TRIAL, REPLY_TOKENS).catch((error) => {
    if (!(error instanceof ServiceError)) throw error;
    throw new ServiceError('model', error.kind, `The model ${name} gave no answer: ${error.message}.`);
  });
  return /"sum"\s*:\s*42\b/.test(reply.text)
    ? [ok(`The model ${name} answered a trial question.`)]
    : [failure(`The model ${name} did not answer a simple question in JSON. Choose a more capable one.`)];
}
