import * as z from 'zod';
import { failedWith } from '../../domain/errors.ts';
import type { Ticket } from '../../domain/ticket.ts';
import type { Line } from '../../tickets/formats/lines.ts';
import { statesCriteria, withParentCriteria } from '../../tickets/inherit.ts';
import { at, textIn } from '../../tickets/json.ts';
import { ticketOf, timeIn, titleOf } from '../../tickets/ticket-of.ts';
import { AZURE, type AzureClient } from './client.ts';
import { readLongField } from './long-field.ts';
import { workItemKey } from './syntax.ts';

const CLOSED_DATE = 'Microsoft.VSTS.Common.ClosedDate';
const UPDATES_A_PAGE = 200;
// Automation can write updates without end.
const MOST_UPDATES = 5000;
const LINK_TYPES = { parent: 'System.LinkTypes.Hierarchy-Reverse', 'sub-task': 'System.LinkTypes.Hierarchy-Forward' };

const workItem = z.object({
  id: z.number(),
  rev: z.number(),
  /** An empty field is left out. */
  fields: z.looseObject({ 'System.TeamProject': z.string() }),
  multilineFieldsFormat: z.record(z.string(), z.string()).nullish(),
  relations: z.array(z.object({ rel: z.string(), url: z.string() })).nullish(),
});
const updates = z.object({ value: z.array(z.object({ fields: z.unknown().optional() })) });

export type WorkItem = z.output<typeof workItem>;

export const projectOfItem = ({ fields }: WorkItem): string => fields['System.TeamProject'];

export function getWorkItem(client: AzureClient, id: string): Promise<WorkItem> {
  return client.get(`read ${workItemKey(id)}`, `_apis/wit/workitems/${id}`, workItem, { $expand: 'relations' });
}

export function linkedIds({ relations }: WorkItem, relation: keyof typeof LINK_TYPES): string[] {
  return (relations ?? []).flatMap(({ rel, url }) => (rel === LINK_TYPES[relation] && /\d+$/.exec(url)) || []);
}

/** Each process has its own names for states, but all clear the closing date when an item is reopened. */
async function lastReopening(client: AzureClient, { id, rev }: WorkItem): Promise<string | null> {
  let reopenedAt: string | null = null;
  // Closing and reopening take two revisions after the first.
  for (let skip = 0, more = rev > 2; more && skip < MOST_UPDATES; skip += UPDATES_A_PAGE) {
    const page = { $top: String(UPDATES_A_PAGE), $skip: String(skip) };
    const { value } = await client.get(
      `read the history of ${workItemKey(id)}`,
      `_apis/wit/workitems/${id}/updates`,
      updates,
      page,
    );
    for (const { fields } of value) {
      if (at(fields, CLOSED_DATE, 'oldValue') && !at(fields, CLOSED_DATE, 'newValue'))
        reopenedAt = timeIn(at(fields, 'System.ChangedDate', 'newValue'));
    }
    more = value.length === UPDATES_A_PAGE;
  }
  return reopenedAt;
}

function ticketFrom(item: WorkItem, url: string, criteriaFields: readonly string[]): Ticket {
  const { id, fields } = item;
  const read = (name: string): Line[] => readLongField(textIn(fields[name]), item.multilineFieldsFormat?.[name]);
  const project = projectOfItem(item);
  const facts = {
    key: workItemKey(id),
    source: AZURE.source,
    project,
    url: `${url}/${encodeURIComponent(project)}/_workitems/edit/${id}`,
    type: textIn(fields['System.WorkItemType']) || null,
    related: (['parent', 'sub-task'] as const).flatMap((relation) =>
      linkedIds(item, relation).map((other) => ({ key: workItemKey(other), relation, title: '', status: '' })),
    ),
    open: !fields[CLOSED_DATE] && fields['System.State'] !== 'Removed',
    createdAt: timeIn(fields['System.CreatedDate']),
  };
  return ticketOf(facts, () => ({
    title: titleOf(fields['System.Title']),
    // The box ends the sections of the description, so that a bug's steps are not read as criteria.
    description: [
      { kind: 'box', title: '', lines: read('System.Description') },
      ...read('Microsoft.VSTS.TCM.ReproSteps'),
    ],
    fields: criteriaFields.map(read),
  }));
}

/** A task without criteria shows those of its parent in the same project. */
export async function ticketOfItem(
  client: AzureClient,
  item: WorkItem,
  criteriaFields: readonly string[],
): Promise<Ticket> {
  const ticket = { ...ticketFrom(item, client.url, criteriaFields), reopenedAt: await lastReopening(client, item) };
  const [parentId] = linkedIds(item, 'parent');
  if (ticket.type !== 'Task' || !parentId || statesCriteria(ticket)) return ticket;
  const parent = await getWorkItem(client, parentId).catch((error: unknown) => {
    if (!failedWith(error, 'not-found', 'forbidden')) throw error;
  });
  const inherits = parent && projectOfItem(parent) === ticket.project;
  return inherits ? withParentCriteria(ticket, ticketFrom(parent, client.url, criteriaFields)) : ticket;
}
