import { projectOf } from '../domain/reference.ts';

/** Tells the author of a pull request without a ticket how to link one, or the operator how to map its project. */
export function linkHelp(
  repository: string,
  projects: readonly string[],
  unmapped: readonly string[],
  hasJira: boolean,
): string[] {
  const [key] = unmapped;
  const [project] = projects;
  const issue = 'write `Closes #123` in the description';
  const help = project
    ? `To link a ticket, put its key, such as \`${project}-123\`, in the title or the branch name, or ${issue}.`
    : `To link a GitHub issue, ${issue}.`;
  if (!hasJira) return key ? [help, `\`${key}\` looks like a Jira key, but no Jira is set up for this app.`] : [help];
  if (project && !key) return [help];
  const cause = key
    ? `\`${key}\` is in a Jira project that this repository may not read.`
    : 'This repository may read no Jira project.';
  const mapping = `"${repository}": [${key ? projectOf(key) : 'KEY'}]`;
  return [help, `${cause} The app's operator can add \`${mapping}\` under \`jira.projects\` in \`config.yml\`.`];
}
