import { BOT } from './site.js';

const SIZE_LIMIT = 32_767;

const ok = (body, status = 200) => ({ status, body });
const refuse = (status, message) => ({ status, body: { errorMessages: [message], errors: {} } });
const NO_ISSUE = refuse(404, 'Issue does not exist or you do not have permission to see it.');

const expands = (query, name) => (query.expand ?? '').split(',').includes(name);

function page(list, start, query, pageSize) {
  const maxResults = Math.min(Number(query.maxResults ?? pageSize), pageSize);
  return { startAt: start, maxResults, total: list.length, items: list.slice(start, start + maxResults) };
}

function readIssue(site, issue, query, adf) {
  const { histories, spec } = issue;
  const body = site.json(issue, adf);
  if (expands(query, 'names')) body.names = site.names;
  if (expands(query, 'changelog'))
    body.changelog = {
      total: histories.length,
      histories: site.cloud ? histories.toReversed().slice(0, 100) : histories,
    };
  const asked = (query.properties ?? '').split(',');
  body.properties = Object.fromEntries(Object.entries(spec.properties ?? {}).filter(([key]) => asked.includes(key)));
  return ok(body);
}

/** Cloud calls an epic its stories' parent too. Data Center keeps that for sub-tasks. */
function childrenIn(site, field, key) {
  const children = site.issues.filter(({ spec }) => spec.parent === key);
  return site.cloud ? children : children.filter(({ spec }) => (field === 'parent') === !spec.type);
}

function search(site, query, { signedIn, pageSize }) {
  const [, field, parent] = /^(parent|"Epic Link") = "(.+)" ORDER BY key$/.exec(query.jql) ?? [];
  if (parent) return listed(site, childrenIn(site, field, parent), query, pageSize);
  const [, projects, minutes] = /^project in \((.+)\) AND updated >= -(\d+)m(?: ORDER BY \w+)?$/.exec(query.jql) ?? [];
  if (!projects) throw new Error(`unknown JQL: ${query.jql}`);
  const unknown = JSON.parse(`[${projects}]`).find(
    (project) => !site.issues.some(({ keys }) => keys.some((key) => key.startsWith(`${project}-`))),
  );
  if (unknown && !site.cloud) return refuse(400, `The value '${unknown}' does not exist for the field 'project'.`);
  const found = site.issues.filter(
    ({ keys, hidden, deleted, updated }) =>
      signedIn &&
      !hidden &&
      !deleted &&
      projects.includes(`"${keys[0].split('-')[0]}"`) &&
      updated >= Date.now() - minutes * 60_000,
  );
  return listed(site, found, query, pageSize);
}

function listed(site, found, query, pageSize) {
  const start = Number(site.cloud ? atob(query.nextPageToken ?? btoa('0')) : (query.startAt ?? 0));
  const { items, ...paging } = page(found, start, query, pageSize);
  const issues = items.map(({ id, keys }) => (site.cloud && !query.fields ? { id } : { id, key: keys[0] }));
  const isLast = start + items.length >= found.length;
  return ok(
    site.cloud
      ? { issues, isLast, ...(!isLast && { nextPageToken: btoa(String(start + items.length)) }) }
      : { issues, ...paging },
  );
}

function badBody(body, adf) {
  if (adf ? body?.type !== 'doc' || body.version !== 1 : typeof body !== 'string' || !body)
    return refuse(400, 'Comment body is not valid!');
  return (adf ? JSON.stringify(body) : body).length > SIZE_LIMIT ? refuse(400, 'CONTENT_LIMIT_EXCEEDED') : undefined;
}

function comments(site, issue, id, { method, query, body }, adf, pageSize) {
  const key = issue.keys[0];
  const json = (one) => ({
    id: one.id,
    body: one.body,
    author: site.user(one.author),
    ...(expands(query, 'properties') && { properties: one.properties }),
  });
  if (!id && method === 'GET') {
    const { items, ...paging } = page(issue.comments, Number(query.startAt ?? 0), query, pageSize);
    return ok({ ...paging, comments: items.map(json) });
  }
  if (!id && method === 'POST')
    return (
      badBody(body?.body, adf) ?? {
        ...ok(json(site.comment(issue, body.body, BOT, body.properties)), 201),
        event: 'comment_created',
        key,
      }
    );
  if (!id || (method !== 'PUT' && method !== 'DELETE')) throw new Error('unknown call on comments');
  const comment = issue.comments.find((one) => one.id === id);
  if (!comment) return refuse(404, `Can not find a comment for the id: ${id}.`);
  if (comment.author !== BOT) return refuse(400, 'You do not have the permission to edit this comment.');
  if (method === 'DELETE') {
    site.controls.deleteComment(key, id);
    return { status: 204, event: 'comment_deleted', key };
  }
  const bad = badBody(body?.body, adf);
  if (bad) return bad;
  const sent = body.properties ?? [];
  const kept = comment.properties.filter((old) => !sent.some((one) => one.key === old.key));
  Object.assign(comment, { body: body.body, properties: [...kept, ...sent], edits: comment.edits + 1 });
  issue.updated = Date.now();
  return { ...ok(json(comment)), event: 'comment_updated', key };
}

/** Answers one call of the REST API, and throws on one that it does not know. */
export function route(site, call, visitor) {
  const [, version, path] = /^\/rest\/api\/([23])(\/.*)$/.exec(call.path) ?? [];
  if (!path) throw new Error('not a path of the REST API');
  if (version === '3' && !site.cloud)
    return { status: 404, html: '<html><body>Oops, you have found a dead link.</body></html>' };
  const line = `${call.method} ${path}`;
  if (line === 'GET /myself')
    return visitor.signedIn ? ok(site.user(BOT)) : refuse(401, 'Client must be authenticated to access this resource.');
  if (line === 'GET /field') {
    const fields = Object.entries(site.names).map(([id, name]) => ({ id, name, custom: id.startsWith('custom') }));
    return ok(fields.filter(({ custom }) => visitor.signedIn || !custom));
  }
  if (line === 'GET /search' && site.cloud) return refuse(410, 'The requested API has been removed.');
  if (line === (site.cloud ? 'GET /search/jql' : 'GET /search')) return search(site, call.query, visitor);

  const [, changed] = (site.cloud && /^GET \/issue\/([^/]+)\/changelog$/.exec(line)) || [];
  if (changed) {
    const { items, ...paging } = page(site.get(changed).histories, Number(call.query.startAt), call.query, 100);
    return ok({ ...paging, values: items });
  }
  const [, name, thread, id] = /^\/issue\/([^/]+)(\/comment(?:\/(\d+))?)?$/.exec(path) ?? [];
  if (!name || (!thread && call.method !== 'GET')) throw new Error('unknown call');
  const issue = site.find(name);
  if (!issue || issue.hidden || issue.deleted || !visitor.signedIn) return NO_ISSUE;
  return thread
    ? comments(site, issue, id, call, version === '3', visitor.pageSize)
    : readIssue(site, issue, call.query, version === '3');
}
