import { MODEL_PROVIDERS } from '../../adapters/models/providers.ts';
import { InputError } from '../../domain/errors.ts';
import { type Settings, settingsSchema } from '../../domain/settings/operator.ts';
import { parseSettings } from '../../domain/settings/parse.ts';
import { type Variables, variable } from '../config/environment.ts';
import { withChosenModel } from '../config/model-choice.ts';
import { readTextFile } from '../config/read-file.ts';
import { TRACKERS } from '../wiring/trackers.ts';

const LEAST_SECRET_LENGTH = 16;

// No app, no Redis and no settings file: a path in a job's environment may lead into a pull request's checkout.
const PASSED_ON = [
  'LOG_LEVEL',
  ...[...TRACKERS, ...Object.values(MODEL_PROVIDERS)].flatMap(({ variables }) => variables ?? []),
];

/** The workflow run that started us, and the inputs of `action.yml`. */
export interface Workflow {
  event: { name: string; payload: unknown };
  repository: string;
  job: string | undefined;
  host: string;
  apiUrl: string;
  token: string;
  summaryFile: string | undefined;
  secret: string | undefined;
  settings: Settings;
  env: Variables;
}

function readPayload(path: string): unknown {
  const text = readTextFile(path, 'the event file');
  try {
    return JSON.parse(text);
  } catch {
    throw new InputError(`The event file ${path} is not JSON. GITHUB_EVENT_PATH must name the runner's file.`);
  }
}

export function readWorkflow(env: Variables): Workflow {
  const fromRunner = (name: string, isValid = (_: string) => true): string => {
    const value = variable(env, name);
    if (value && isValid(value)) return value;
    throw new InputError(
      `${name} is not set as GitHub Actions sets it. Outside a workflow, use \`pr-agent verify --pr\`.`,
    );
  };
  const event = { name: fromRunner('GITHUB_EVENT_NAME'), payload: readPayload(fromRunner('GITHUB_EVENT_PATH')) };
  const token = variable(env, 'GITHUB_TOKEN');
  if (!token) throw new InputError("GITHUB_TOKEN is not set. Leave the action's `token` input at its default.");
  const secret = variable(env, 'INPUT_SECRET');
  if (secret && secret.length < LEAST_SECRET_LENGTH)
    throw new InputError('The `secret` input is short enough to guess. Make one with `openssl rand -hex 32`.');
  return {
    event,
    repository: fromRunner('GITHUB_REPOSITORY'),
    job: variable(env, 'GITHUB_JOB'),
    host: new URL(fromRunner('GITHUB_SERVER_URL', URL.canParse)).host,
    apiUrl: fromRunner('GITHUB_API_URL', URL.canParse),
    token,
    summaryFile: variable(env, 'GITHUB_STEP_SUMMARY'),
    secret,
    settings: withChosenModel(parseSettings(env.INPUT_CONFIG ?? '', 'The `config` input', settingsSchema), {
      PR_AGENT_MODEL: variable(env, 'INPUT_MODEL') ?? env.PR_AGENT_MODEL,
      PR_AGENT_MODEL_URL: variable(env, 'INPUT_MODEL_URL') ?? env.PR_AGENT_MODEL_URL,
    }),
    env: Object.fromEntries(Object.entries(env).filter(([name]) => PASSED_ON.includes(name))),
  };
}
