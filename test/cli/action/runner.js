import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse, stringify } from 'yaml';
import { runCommand } from '../../support/command.js';
import { temporaryFolder } from '../../support/git-repository.js';

export const ACTION = parse(readFileSync(new URL('../../../action.yml', import.meta.url), 'utf8'));

export const JOB = 'criteria';

const CONFIG = { github: { write_interval: 0 }, jira: { projects: { '*': ['SHOP'] } } };

/**
 * Runs the last step of action.yml as a runner would, on the fake's latest event unless given one.
 * `inputs` are the action's. Adds the job's `summary`, and its `home` and `temp` folders.
 */
export async function runAction(world, repo, { event, readOnly, inputs, env, cwd, bin } = {}) {
  const { github, jira } = world;
  const { name, payload } = event ?? github.takeEvents().at(-1);
  const dir = temporaryFolder();
  const [home, temp, eventFile, summaryFile] = ['home', 'temp', 'event.json', 'summary.md'].map((each) =>
    join(dir, each),
  );
  for (const folder of [home, temp]) mkdirSync(folder);
  writeFileSync(eventFile, JSON.stringify(payload));
  writeFileSync(summaryFile, '');
  const given = {
    token: github.actionsToken(repo, { readOnly }),
    config: stringify(CONFIG),
    'jira-server-url': jira.env.JIRA_SERVER_URL,
    'jira-email': jira.env.JIRA_EMAIL,
    'jira-api-token': jira.env.JIRA_API_TOKEN,
    ...inputs,
  };
  const step = ACTION.runs.steps.at(-1);
  const fromInputs = Object.entries(step.env).map(([key, text]) => [
    key,
    given[/inputs\.([\w-]+)/.exec(text)[1]] ?? '',
  ]);
  const result = await runCommand(step.run.split(' ').slice(2), {
    bin,
    cwd: cwd ?? home,
    env: {
      HOME: home,
      TMPDIR: temp,
      GITHUB_EVENT_NAME: name,
      GITHUB_EVENT_PATH: eventFile,
      GITHUB_STEP_SUMMARY: summaryFile,
      GITHUB_REPOSITORY: repo.name,
      GITHUB_JOB: JOB,
      GITHUB_SERVER_URL: github.url,
      GITHUB_API_URL: github.apiUrl,
      ...Object.fromEntries(fromInputs),
      ...env,
    },
  });
  return { ...result, summary: readFileSync(summaryFile, 'utf8'), home, temp };
}
