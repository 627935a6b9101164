import { githubIssues } from '../../src/adapters/github-issues/tracker.ts';
import { jira } from '../../src/adapters/jira/tracker.ts';
import { trackerSetupOf } from '../../src/cli/wiring/trackers.ts';
import { settingsSchema } from '../../src/domain/settings/operator.ts';
import { findLinks } from '../../src/tickets/links.ts';

/** How Jira and GitHub issues would link this pull request. */
export function linkingsOf(pull, { projects = ['LIB'], phrases = [], githubHost = 'github.com' } = {}) {
  const settings = settingsSchema.parse({ jira: { projects: { '*': projects } } });
  const setup = trackerSetupOf({ env: {}, settings }, false);
  return [jira, githubIssues].map((kind) => kind.open(setup, { githubHost }).linking(pull, phrases));
}

export function linksIn(pull, options = {}) {
  const syntaxes = linkingsOf(pull, options).map(({ syntax }) => syntax);
  return findLinks(pull, { syntaxes, phrases: options.phrases ?? [] });
}
