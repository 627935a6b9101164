import type { Jira } from '../../adapters/jira/jira.ts';
import { InputError } from '../../domain/errors.ts';
import type { GitHub } from '../../domain/forge.ts';
import { isJiraKey, parseReference } from '../../domain/reference.ts';
import type { Ticket } from '../../domain/ticket.ts';
import { ticketFromGitHubIssue } from '../../tickets/read.ts';

export interface Sources {
  github: GitHub;
  jira: Jira | null;
}

export interface ReadTicket {
  ticket: Ticket;
  /** For a GitHub issue: who changed its criteria, and when. Ticking a box changes none. */
  criteriaEdits: { editor: string; at: string; ownIssue: boolean }[];
}

/** `installation` is the asker's, so that an issue in someone else's private repository stays unreadable. */
export async function readTicket({ github, jira }: Sources, key: string, installation?: number): Promise<ReadTicket> {
  const reference = parseReference(key);
  if (!reference) {
    if (!isJiraKey(key)) throw new InputError(`"${key}" is no ticket key. Write it like SHOP-142 or owner/repo#7.`);
    if (!jira) throw new InputError(`No Jira is set up to read ${key} from. Set JIRA_SERVER_URL and JIRA_API_TOKEN.`);
    return { ticket: await jira.ticket(key), criteriaEdits: [] };
  }
  const issue = await github.repository(reference.repository, installation).issue(reference.number);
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
  const formerKeys = ticket.key === key ? [] : [key];
  return {
    ticket: { ...ticket, formerKeys, reopenedAt, textEditedAt: criteriaEdits.at(-1)?.at ?? null },
    criteriaEdits,
  };
}
