import { plainText, richText } from './text.js';

export const BOT = { id: 'bot', displayName: 'PR Agent', emailAddress: 'pr-agent@example.com' };
const PERSON = { id: 'reporter', displayName: 'Reporter' };

const SYSTEM_FIELDS = { summary: 'Summary', description: 'Description', status: 'Status', assignee: 'Assignee' };
const LINK_TYPES = {
  Relates: { inward: 'relates to', outward: 'relates to' },
  Blocks: { inward: 'is blocked by', outward: 'blocks' },
};

const isDone = (status) => /^(?:done|closed|resolved)$/i.test(status);
const jiraTime = (time) => new Date(time).toISOString().replace('Z', '+0000');

/** The issues and comments of a site, and their JSON. */
export function createSite(cloud, url) {
  const issues = [];
  const links = [];
  const names = { ...SYSTEM_FIELDS, customfield_10016: 'Story Points' };
  let nextId = 10_000;

  const find = (name) => issues.find(({ id, keys }) => id === name || keys.includes(name.toUpperCase()));
  const get = (key) => {
    const issue = find(key);
    if (!issue) throw new Error(`The fake Jira has no issue ${key}`);
    return issue;
  };
  const user = ({ id, displayName }) => ({
    displayName,
    ...(cloud ? { accountId: `5b10:${id}` } : { name: id, key: `JIRAUSER-${id}` }),
  });

  function fieldId(name) {
    const id = Object.keys(names).find((known) => names[known] === name) ?? `customfield_${nextId++ + 100}`;
    names[id] = name;
    return id;
  }

  function brief(issue) {
    const { title, status, type, parent } = issue.spec;
    const fields = {
      summary: title,
      status: { name: status, statusCategory: { key: isDone(status) ? 'done' : 'new' } },
      issuetype: {
        name: type ?? (parent ? 'Sub-task' : 'Story'),
        subtask: Boolean(parent) && (!type || /^sub-?task$/i.test(type)),
      },
    };
    return { id: issue.id, key: issue.keys[0], self: `${url}/rest/api/2/issue/${issue.id}`, fields };
  }

  function linksOf(issue) {
    return links.flatMap(({ from, to, type }) => {
      const other = from === issue ? to : to === issue && from;
      if (!other || other.hidden || other.deleted) return [];
      return [
        { type: { name: type, ...LINK_TYPES[type] }, [from === issue ? 'outwardIssue' : 'inwardIssue']: brief(other) },
      ];
    });
  }

  function json(issue, adf = cloud) {
    const { spec } = issue;
    const { description: text, criteria: items, criteriaField } = spec;
    const custom = { ...(criteriaField && { [criteriaField]: richText(adf, { items }) }), ...spec.fields };
    const base = brief(issue);
    const fields = {
      ...base.fields,
      description: richText(adf, { text, heading: 'Acceptance Criteria', items: criteriaField ? [] : items }),
      project: { key: base.key.split('-')[0], projectTypeKey: spec.serviceDesk ? 'service_desk' : 'software' },
      assignee: spec.assignee ? user({ id: spec.assignee, displayName: spec.assignee }) : null,
      resolution: isDone(spec.status) ? { name: 'Done' } : null,
      security: spec.securityLevel ? { id: '10000', name: spec.securityLevel } : null,
      created: jiraTime(spec.created),
      updated: jiraTime(issue.updated),
      ...(spec.parent && { parent: brief(get(spec.parent)) }),
      subtasks: issues.filter((one) => one.spec.parent && !one.deleted && get(one.spec.parent) === issue).map(brief),
      issuelinks: linksOf(issue),
      customfield_10016: 3,
      ...Object.fromEntries(Object.entries(custom).map(([name, value]) => [fieldId(name), value])),
    };
    return { ...base, fields };
  }

  function record(issue, items) {
    issue.updated = Date.now();
    issue.histories.push({ id: String(nextId++), created: jiraTime(issue.updated), items });
  }

  function editIssue(key, changes) {
    const issue = get(key);
    const before = json(issue, false).fields;
    Object.assign(issue.spec, changes, { fields: { ...issue.spec.fields, ...changes.fields } });
    const after = json(issue, false).fields;
    const shown = (value) => (typeof value === 'string' ? value : (value?.name ?? null));
    const changed = Object.keys(after).filter(
      (id) => id !== 'updated' && JSON.stringify(before[id]) !== JSON.stringify(after[id]),
    );
    const item = (id) => ({
      field: id.startsWith('custom') ? names[id] : id,
      ...(cloud && { fieldId: id }),
      fromString: shown(before[id]),
      toString: shown(after[id]),
    });
    record(issue, changed.map(item));
  }

  function comment(issue, body, author, properties = []) {
    const added = { id: String(nextId++), body, author, properties, edits: 0 };
    issue.comments.push(added);
    issue.updated = Date.now();
    return added;
  }

  const controls = {
    addIssue(key, spec = {}) {
      if (find(key)) throw new Error(`The fake Jira already has ${key}`);
      const full = { title: `Ticket ${key}`, status: 'To Do', created: Date.now(), ...spec };
      const issue = {
        id: String(nextId++),
        keys: [key],
        spec: full,
        updated: new Date(full.created).getTime(),
        histories: [],
        comments: [],
      };
      issues.push(issue);
      return json(issue);
    },
    editIssue,
    moveIssue(key, newKey) {
      const issue = get(key);
      record(issue, [{ field: 'Key', fromString: issue.keys[0], toString: newKey }]);
      issue.keys.unshift(newKey);
    },
    hideIssue(key) {
      get(key).hidden = true;
    },
    showIssue(key) {
      get(key).hidden = false;
    },
    deleteIssue(key) {
      get(key).deleted = true;
    },
    link(from, to, type = 'Relates') {
      links.push({ from: get(from), to: get(to), type });
      for (const key of [from, to]) record(get(key), [{ field: 'Link' }]);
    },
    addComment: (key, text, { ours = false, properties } = {}) =>
      comment(get(key), richText(cloud, { text }), ours ? BOT : PERSON, properties).id,
    deleteComment(key, id) {
      get(key).comments = get(key).comments.filter((one) => one.id !== id);
    },
    comments: (key) =>
      get(key).comments.map(({ id, body, author, properties, edits }) => ({
        id,
        body,
        text: plainText(body),
        ours: author === BOT,
        internal: properties.some((one) => one.key === 'sd.public.comment' && one.value.internal === true),
        properties,
        edits,
      })),
  };
  return { cloud, url, issues, links, names, find, get, user, json, comment, controls };
}
