import { authorize, canSee } from './accounts.js';
import { found, Refusal } from './replies.js';
import { accountRoutes, appRoutes } from './routes/app.js';
import { artifactRoutes } from './routes/artifacts.js';
import { checkRoutes } from './routes/checks.js';
import { codeRoutes } from './routes/code.js';
import { issueRoutes } from './routes/issues.js';

// In a route, `:name` stands for one segment of the path and `*name` for the rest.
function compile(routes, prefix, guard) {
  return Object.entries(routes).map(([route, handle]) => {
    const [method, path = ''] = route.split(' ');
    const source = (prefix + path).replace(/:(\w+)/g, '(?<$1>[^/]+)').replace(/\*(\w+)/, '(?<$1>.+)');
    return { method, pattern: new RegExp(`^${source}$`), guard, handle };
  });
}

function asApp(context, handle) {
  if (context.caller.kind !== 'app') throw new Refusal(401, 'A JSON web token could not be decoded');
  return handle(context);
}

function inRepository(context, handle) {
  const { github, caller, params, method } = context;
  if (caller.kind === 'app') throw new Refusal(401, 'Bad credentials');
  const repository = github.repository(`${params.owner}/${params.repo}`);
  found(canSee(caller, repository));
  const wrote = method !== 'GET';
  const need = (permission) => authorize(caller, repository, permission, wrote ? 'write' : 'read');
  return { ...handle({ ...context, repository, need }), wrote };
}

const ROUTES = [
  ...compile(appRoutes, '', asApp),
  ...compile(accountRoutes, '', (context, handle) => handle(context)),
  ...compile({ ...codeRoutes, ...issueRoutes, ...checkRoutes, ...artifactRoutes }, '/repos/:owner/:repo', inRepository),
];

export function serveRest(context) {
  for (const { method, pattern, guard, handle } of ROUTES) {
    const match = method === context.method && pattern.exec(context.path);
    if (!match) continue;
    const params = Object.entries(match.groups ?? {}).map(([name, value]) => [name, decodeURIComponent(value)]);
    return guard({ ...context, body: context.body ?? {}, params: Object.fromEntries(params) }, handle);
  }
  return null;
}
