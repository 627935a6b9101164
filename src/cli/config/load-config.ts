import { existsSync } from 'node:fs';
import { parseEnv } from 'node:util';
import type { Model } from '../../domain/model.ts';
import { type Settings, settingsSchema } from '../../domain/settings/operator.ts';
import { parseSettings } from '../../domain/settings/parse.ts';
import { type Variables, variable } from './environment.ts';
import { withChosenModel } from './model-choice.ts';
import { readTextFile } from './read-file.ts';

export interface Config {
  env: Variables;
  settings: Settings;
  /** Stands in for the model that the settings name. */
  model?: Model;
}

function configFrom(env: Variables, path: string | undefined): Config {
  const inFile = path
    ? parseSettings(readTextFile(path, 'the settings file'), path, settingsSchema)
    : settingsSchema.parse({});
  return { env, settings: withChosenModel(inFile, env) };
}

/** For commands that may run among a pull request's files: reads nothing from the current folder. */
export function loadConfig(env: Variables = process.env): Config {
  return configFrom(env, variable(env, 'PR_AGENT_CONFIG'));
}

/** The environment, over `./.env`. */
export function serviceVariables(): Variables {
  return { ...(existsSync('.env') ? parseEnv(readTextFile('.env', 'the environment file')) : {}), ...process.env };
}

/** For `serve`, `worker` and `doctor`, which run in the operator's folder. */
export function loadServiceConfig(env: Variables = serviceVariables()): Config {
  const path = variable(env, 'PR_AGENT_CONFIG') ?? (existsSync('config.yml') ? 'config.yml' : undefined);
  return configFrom(env, path);
}
