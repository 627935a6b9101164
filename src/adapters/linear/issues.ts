import * as z from 'zod';
import type { RelatedTicket, Ticket } from '../../domain/ticket.ts';
import { oneLine } from '../../tickets/formats/lines.ts';
import { readText } from '../../tickets/formats/rich-text.ts';
import { statesCriteria, withParentCriteria } from '../../tickets/inherit.ts';
import { ticketOf, timeIn, titleOf } from '../../tickets/ticket-of.ts';
import type { LinearClient } from './client.ts';
import { LINEAR, linearFailure } from './failures.ts';
import { CHILDREN_QUERY, ISSUE_HISTORY_QUERY, ISSUE_QUERY } from './queries.ts';

// Of 100 entries each. Automation can write history without end.
const MOST_PAGES = 50;

const nodesOf = <Node>(node: z.ZodType<Node>) => z.object({ nodes: z.array(node) });
const pageInfo = z.object({ hasNextPage: z.boolean(), endCursor: z.string().nullable() });
const state = z.object({ type: z.string() });
const summary = z.object({ identifier: z.string(), title: z.string(), state: state.extend({ name: z.string() }) });
const text = summary.extend({
  description: z.string().nullable(),
  url: z.string(),
  createdAt: z.string(),
  trashed: z.boolean().nullable(),
  previousIdentifiers: z.array(z.string()),
  team: z.object({ key: z.string(), visibility: z.string() }),
});
const change = z.object({ createdAt: z.string(), fromState: state.nullable(), toState: state.nullable() });
const history = nodesOf(change).extend({ pageInfo });
const issueReply = z.object({
  issue: text.extend({
    labels: nodesOf(z.object({ name: z.string() })),
    parent: text.nullable(),
    children: nodesOf(summary),
    history,
  }),
});
const historyReply = z.object({ issue: z.object({ history }) }).transform(({ issue }) => issue.history);
const child = z.object({ identifier: z.string(), trashed: z.boolean().nullable() });
const childrenReply = z
  .object({ issue: z.object({ children: nodesOf(child).extend({ pageInfo }) }) })
  .transform(({ issue }) => issue.children);

interface Page<Node> {
  nodes: Node[];
  pageInfo: z.output<typeof pageInfo>;
}

async function allNodes<Node>(first: Page<Node>, next: (after: string | null) => Promise<Page<Node>>): Promise<Node[]> {
  const pages = [first];
  for (let page = first; page.pageInfo.hasNextPage && pages.length < MOST_PAGES; pages.push(page))
    page = await next(page.pageInfo.endCursor);
  return pages.flatMap(({ nodes }) => nodes);
}

const isClosed = ({ type }: z.output<typeof state>): boolean => ['completed', 'canceled', 'duplicate'].includes(type);

function lastReopening(changes: z.output<typeof change>[]): string | null {
  const reopenings = changes.filter(
    ({ fromState: from, toState: to }) => from && to && isClosed(from) && !isClosed(to),
  );
  return timeIn(
    reopenings
      .map(({ createdAt }) => createdAt)
      .sort()
      .at(-1),
  );
}

function relatedAs(relation: string, { identifier, title, state }: z.output<typeof summary>): RelatedTicket {
  return { key: identifier, relation, title: oneLine(title), status: oneLine(state.name) };
}

function ticketFrom(issue: z.output<typeof text>, more: Partial<Ticket> = {}): Ticket {
  const facts = {
    key: issue.identifier,
    formerKeys: issue.previousIdentifiers,
    source: LINEAR.source,
    url: issue.url,
    open: !isClosed(issue.state),
    restricted: issue.team.visibility !== 'public',
    createdAt: timeIn(issue.createdAt),
    ...more,
  };
  return ticketOf(facts, () => ({
    title: titleOf(issue.title),
    description: readText(issue.description ?? '', 'markdown'),
    fields: [],
  }));
}

/** Linear finds a moved issue by its former key, and answers with the present one. */
export async function readLinearIssue(client: LinearClient, id: string): Promise<Ticket> {
  const doing = `read ${id}`;
  const { issue } = await client(doing, ISSUE_QUERY, { id }, issueReply);
  if (issue.trashed) throw linearFailure('not-found', doing);
  const changes = await allNodes(issue.history, (after) =>
    client(doing, ISSUE_HISTORY_QUERY, { id, after }, historyReply),
  );
  const { parent, children, labels } = issue;
  const ticket = ticketFrom(issue, {
    type: labels.nodes.some(({ name }) => /^bug$/i.test(name)) ? 'Bug' : null,
    related: [
      ...(parent ? [relatedAs('parent', parent)] : []),
      ...children.nodes.map((one) => relatedAs('sub-task', one)),
    ],
    reopenedAt: lastReopening(changes),
  });
  // A parent in another team may be one that the repository must not read.
  const inherits = parent?.team.key === issue.team.key && !parent.trashed && !statesCriteria(ticket);
  return inherits ? withParentCriteria(ticket, ticketFrom(parent)) : ticket;
}

export async function subIssueKeys(client: LinearClient, id: string): Promise<string[]> {
  const page = (after: string | null) =>
    client(`list the sub-issues of ${id}`, CHILDREN_QUERY, { id, after }, childrenReply);
  const children = await allNodes(await page(null), page);
  return children.filter(({ trashed }) => !trashed).map(({ identifier }) => identifier);
}
