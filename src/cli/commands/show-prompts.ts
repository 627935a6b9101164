import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Model, Prompt } from '../../domain/model.ts';
import type { Config } from '../config/load-config.ts';
import { withChosenModel } from '../config/model-choice.ts';
import { print, printJson, progress } from '../output.ts';

function renderPrompts(prompts: readonly Prompt[]): string {
  if (prompts.length === 0)
    return 'Nothing would be sent: no criterion is one that a model can judge from this change.';
  const requests = prompts.flatMap(({ instructions, material }, index) => {
    const title = `Request ${index + 1} of ${prompts.length}`;
    return [`==== ${title}: instructions ====`, instructions, `==== ${title}: material ====`, material];
  });
  const end = 'Nothing was sent. A model may ask once for more symbols or files, under the same rules.';
  return [...requests, end].join('\n\n');
}

/** Runs a check with a model that only records, and prints what it was given. It needs no model and no key. */
export async function showPrompts(
  config: Config,
  run: (config: Config) => Promise<unknown>,
  json: boolean,
): Promise<void> {
  const prompts: Prompt[] = [];
  const model: Model = {
    id: 'recorder',
    async ask(prompt) {
      prompts.push(prompt);
      return { end: 'refused', text: '', tokens: null };
    },
  };
  const { settings: given } = config;
  const settings = given.model ? given : withChosenModel(given, { PR_AGENT_MODEL: 'openai/recorder' });
  // With state of its own, no cached answer hides a request, and no stored result is replaced.
  const dataDir = mkdtempSync(join(tmpdir(), 'pr-agent-prompts-'));
  try {
    await run({ settings, model, env: { ...config.env, REDIS_URL: undefined, PR_AGENT_DATA_DIR: dataDir } });
  } finally {
    rmSync(dataDir, { recursive: true, force: true, maxRetries: 3 });
  }
  progress('');
  if (json) printJson({ prompts });
  else print(renderPrompts(prompts));
}
