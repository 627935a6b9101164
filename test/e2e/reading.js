// What people see on a pull request.

const ICONS = {
  '✅': 'evidenced',
  '☑️': 'confirmed',
  '🟡': 'partial',
  '❌': 'missing',
  '⛔': 'contradicted',
  '👤': 'manual',
  '❔': 'manual',
  '➖': 'waived',
  '⏳': 'unchecked',
  '⬜': 'remains',
};

/** The status of each row of a report, in order. */
export function statusesIn(markdown) {
  return [...markdown.matchAll(/^\| (\S+)&nbsp;\d+ \|/gm)].map(([, icon]) => ICONS[icon]);
}

const reportsOn = (pull) => pull.ourComments.filter(({ body }) => body.startsWith('<!-- pr-agent:report '));

export const repliesOn = (pull) => pull.ourComments.filter(({ body }) => body.startsWith('<!-- pr-agent:reply-'));

/** The pull request's report. Throws unless there is exactly one. */
export function reportOn(pull) {
  const reports = reportsOn(pull);
  if (reports.length !== 1) throw new Error(`${pull.key} has ${reports.length} reports, not one.`);
  return reports[0];
}

/** The latest of our check runs on its head. */
export const checkOn = (pull) => pull.ourChecks().at(-1);

export const commentWrites = (github) => github.writes.filter(({ path }) => /\/comments(\/\d+)?$/.test(path));
