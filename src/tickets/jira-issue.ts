import { InputError } from '../domain/errors.ts';
import type { RelatedTicket, Ticket } from '../domain/ticket.ts';
import { oneLine } from './formats/lines.ts';
import { readChecklist, readField } from './formats/rich-text.ts';
import { at, isRecord, listIn, textIn } from './json.ts';
import { topicOf } from './outline/topics.ts';
import { ticketOf, timeIn, titleOf } from './ticket-of.ts';

export interface JiraIssueOptions {
  /** The site, for the ticket's link. */
  serverUrl?: string;
  /** Ids or names of the fields to read criteria from, in place of those found by name. */
  criteriaFields?: readonly string[];
  /** For an issue without a key. */
  fallbackKey?: string;
}

export interface Field {
  id: string;
  name: string;
}

/** Some editions of the Smart Checklist app keep their text in this issue property, and not in a field. */
export const CHECKLIST_PROPERTY = 'com.railsware.SmartChecklist.checklist';

const CHECKLIST = /^(?:smart |issue )?checklists?(?: text)?(?: \(view-only\))?$/i;

/** Acceptance criteria come first, then the Definition of Done, then checklists, whatever order Jira sends. */
export function criteriaFieldsAmong(fields: readonly Field[], chosen: readonly string[] = []): Field[] {
  const sorted = fields.toSorted((a, b) => a.id.localeCompare(b.id, 'en', { numeric: true }));
  const is = (field: Field, wanted: string): boolean =>
    [field.id, field.name].some((name) => name.toLowerCase() === wanted.trim().toLowerCase());
  if (chosen.length > 0) return [...new Set(chosen.flatMap((wanted) => sorted.filter((field) => is(field, wanted))))];
  return [
    ...sorted.filter((field) => topicOf(field.name) === 'criteria'),
    ...sorted.filter((field) => topicOf(field.name) === 'done'),
    ...sorted.filter((field) => CHECKLIST.test(field.name.trim())),
  ];
}

function relatedOf(fields: unknown): RelatedTicket[] {
  const links = listIn(at(fields, 'issuelinks')).flatMap((link): [unknown, string][] => [
    [at(link, 'inwardIssue'), textIn(at(link, 'type', 'inward'))],
    [at(link, 'outwardIssue'), textIn(at(link, 'type', 'outward'))],
  ]);
  const subtasks = listIn(at(fields, 'subtasks')).map((issue): [unknown, string] => [issue, 'sub-task']);
  return [[at(fields, 'parent'), 'parent'] as [unknown, string], ...subtasks, ...links]
    .map(([issue, relation]) => ({
      key: oneLine(textIn(at(issue, 'key'))),
      relation: oneLine(relation),
      title: oneLine(textIn(at(issue, 'fields', 'summary'))),
      status: oneLine(textIn(at(issue, 'fields', 'status', 'name'))),
    }))
    .filter((related) => related.key);
}

function historyOf(raw: unknown, read: Field[]): Pick<Ticket, 'formerKeys' | 'textEditedAt' | 'reopenedAt'> {
  const changes = listIn(at(raw, 'changelog', 'histories')).flatMap((history) =>
    listIn(at(history, 'items')).map((item) => ({
      time: timeIn(at(history, 'created')),
      // Data Center gives only the field's name.
      field: textIn(at(item, 'fieldId') ?? at(item, 'field')).toLowerCase(),
      from: isRecord(item) ? textIn(item.fromString) : '',
      to: isRecord(item) ? textIn(item.toString) : '',
    })),
  );
  const text = new Set(['summary', 'description', ...read.flatMap(({ id, name }) => [id, name.toLowerCase()])]);
  const latest = (list: typeof changes): string | null =>
    list
      .flatMap(({ time }) => time ?? [])
      .sort()
      .at(-1) ?? null;
  const reopens = ({ field, from, to }: (typeof changes)[number]): boolean =>
    (field === 'resolution' && from !== '' && to === '') || (field === 'status' && /^re-?open/i.test(to));
  const keys = changes.filter(({ field }) => field === 'key').map(({ from }) => from);
  const created = isRecord(at(raw, 'changelog')) ? timeIn(at(raw, 'fields', 'created')) : null;
  return {
    formerKeys: [...new Set(keys)].filter((key) => key && key !== at(raw, 'key')),
    textEditedAt: latest(changes.filter(({ field }) => text.has(field))) ?? created,
    reopenedAt: latest(changes.filter(reopens)),
  };
}

/** Jira's reply for one issue, from either API version, best with `expand=names,changelog`. */
export function ticketFromJiraIssue(raw: unknown, options: JiraIssueOptions = {}): Ticket {
  const fields = at(raw, 'fields');
  const key = oneLine(textIn(at(raw, 'key'))) || options.fallbackKey;
  if (!isRecord(fields) || !key) throw new InputError('This is not a Jira issue: it has no "key" or no "fields".');
  const named = Object.keys(fields).map((id) => ({ id, name: textIn(at(raw, 'names', id)) || id }));
  const read = criteriaFieldsAmong(named, options.criteriaFields);
  const category = at(fields, 'status', 'statusCategory', 'key');
  const facts = {
    key,
    source: 'jira',
    url: options.serverUrl ? `${options.serverUrl.replace(/\/$/, '')}/browse/${encodeURIComponent(key)}` : null,
    type: oneLine(textIn(at(fields, 'issuetype', 'name'))) || null,
    related: relatedOf(fields),
    open: category ? category !== 'done' : !fields.resolution,
    restricted: Boolean(fields.security),
    serviceDesk: at(fields, 'project', 'projectTypeKey') === 'service_desk',
    createdAt: timeIn(fields.created),
    ...historyOf(raw, read),
  } as const;
  const expected = named.filter(({ name }) => topicOf(name) === 'expected');
  return ticketOf(facts, () => ({
    title: titleOf(fields.summary),
    description: [
      ...readField(fields.description),
      ...expected.flatMap(({ id, name }) =>
        fields[id] ? [{ kind: 'box' as const, title: name, lines: readField(fields[id]) }] : [],
      ),
    ],
    fields: [
      ...read.map(({ id, name }) => (CHECKLIST.test(name.trim()) ? readChecklist : readField)(fields[id])),
      options.criteriaFields?.length ? [] : readChecklist(at(raw, 'properties', CHECKLIST_PROPERTY)),
    ],
  }));
}
