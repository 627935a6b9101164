import { parseReference, type Reference, sameName } from '../../domain/reference.ts';
import { grantedTo, matchesRepository } from '../../domain/settings/by-repository.ts';
import type { TrackerKind } from '../../domain/tracker.ts';
import { readIssue } from './read-issue.ts';
import { issueSyntax } from './syntax.ts';

// This tracker is given only the keys that its `keyOf` accepts.
const issueOf = (key: string): Reference => parseReference(key) as Reference;

/** Edits to issues arrive with the app's own webhook, so it has none of its own. */
export const githubIssues: TrackerKind = {
  open: ({ settings, variables }, { github, githubHost }) => ({
    name: 'github',
    connected: true,
    hasPublicTickets: true,
    keyOf: (text) => (parseReference(text) ? text : null),
    linking: ({ repository, number, installation }) => ({
      syntax: issueSyntax(repository, githubHost),
      yieldsToSpecs: !number && !variables.text('GITHUB_TOKEN') && !variables.text('APP_ID'),
      howToLink: 'write `Closes #123` in the description',
      async fallback() {
        const keys = number ? await github.repository(repository, installation).closingIssues(number) : [];
        return keys.map((key) => ({ key, source: 'github', via: 'sidebar', partial: false }));
      },
    }),
    read: (key, { installation }) => readIssue(github, issueOf(key), installation),
    children: (key) => github.repository(issueOf(key).repository).subIssues(issueOf(key).number),
    withheldBy({ key, restricted }, audience) {
      const home = issueOf(key).repository;
      const patterns = grantedTo(audience.name, settings.github.quote_issues);
      const granted = sameName(home, audience.name) || patterns.some((pattern) => matchesRepository(pattern, home));
      return !restricted || granted ? null : 'github.quote_issues';
    },
  }),
};
