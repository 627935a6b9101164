import { InputError } from '../../domain/errors.ts';
import type { Forge } from '../../domain/forge.ts';
import { keyOf, type Reference } from '../../domain/reference.ts';
import type { FetchedTicket } from '../../domain/tracker.ts';
import { ticketFromGitHubIssue } from '../../tickets/read.ts';

/** `installation` is the asker's, so that an issue in someone else's private repository stays unreadable. */
export async function readIssue(github: Forge, asked: Reference, installation?: number): Promise<FetchedTicket> {
  const issue = await github.repository(asked.repository, installation).issue(asked.number);
  const { revisions, reopenedAt } = await github.repository(issue.repository, installation).issueHistory(issue.number);
  const where = { repository: issue.repository, restricted: issue.repositoryIsPrivate };
  const criteriaIn = (body: string): string => {
    try {
      const { asks } = ticketFromGitHubIssue({ ...(issue.raw as object), body }, where);
      return JSON.stringify(asks.filter(({ origin }) => origin === 'stated').map(({ text }) => text));
    } catch (error) {
      if (error instanceof InputError) return body;
      throw error;
    }
  };
  const versions = revisions.map(({ body }) => criteriaIn(body));
  const criteriaEdits = revisions
    .filter((_, index) => index > 0 && versions[index] !== versions[index - 1])
    .map(({ editor, at }) => ({ editor, at, ownIssue: editor === revisions[0]?.editor }));
  const ticket = ticketFromGitHubIssue(issue.raw, where);
  const formerKeys = ticket.key === keyOf(asked) ? [] : [keyOf(asked)];
  return {
    ticket: { ...ticket, formerKeys, reopenedAt, textEditedAt: criteriaEdits.at(-1)?.at ?? null },
    criteriaEdits,
  };
}
