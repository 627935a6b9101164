import { ACTIONS_APP } from '../accounts.js';
import { found, ok, page, validate } from '../replies.js';
import { checkRunJson, statusJson, workflowRunJson, workflowSuiteJson } from '../shapes.js';

const CONCLUSIONS = ['success', 'neutral', 'skipped', 'failure', 'action_required', 'cancelled', 'timed_out'];
const TEXT_BYTES = 65_535;

const fits = (text = '') => Buffer.byteLength(text) <= TEXT_BYTES;
const latestBy = (items, keyOf) => [...new Map(items.map((item) => [keyOf(item), item])).values()];

function validateAnnotation({ path, start_line: start, end_line: end, annotation_level: level, title = '', message }) {
  validate(path && message && start >= 1 && end >= start, 'an annotation needs a path, a message and lines in order');
  validate(['notice', 'warning', 'failure'].includes(level), 'annotation_level is not a level');
  validate([...title].length <= 255 && fits(message), 'an annotation is too long');
}

/** The run's fields after a create or an update. */
function fieldsOf({ status, conclusion, external_id: externalId, output, actions = [] }, run = { annotations: [] }) {
  validate(conclusion === undefined || CONCLUSIONS.includes(conclusion), 'conclusion is not a conclusion');
  validate(status !== 'completed' || conclusion || run.conclusion, 'a completed run needs a conclusion');
  validate(!output || (output.title && output.summary !== undefined), 'output needs a title and a summary');
  const { title, summary, text, annotations = [] } = output ?? {};
  validate(fits(summary) && fits(text), `only ${TEXT_BYTES} bytes are allowed`);
  validate(annotations.length <= 50, 'no more than 50 annotations are allowed');
  validate(actions.length <= 3, 'no more than 3 actions are allowed');
  annotations.forEach(validateAnnotation);
  const fields = {
    status: conclusion || run.conclusion ? 'completed' : (status ?? run.status ?? 'queued'),
    annotations: [...run.annotations, ...annotations],
  };
  const given = Object.entries({ conclusion, externalId, title, summary, text });
  return { ...fields, ...Object.fromEntries(given.filter(([, value]) => value !== undefined)) };
}

function shaOf({ repository }, ref) {
  const commit = repository.git.resolve(ref);
  validate(commit, `No commit found for SHA: ${ref}`);
  return commit.sha;
}

export const checkRoutes = {
  'POST /check-runs': (context) => {
    const { repository, caller, body } = context;
    context.need('checks');
    validate(body.name, 'name is missing');
    const fields = { ...fieldsOf(body), app: caller.app, ours: true, detailsUrl: body.details_url };
    const run = repository.addCheckRun(shaOf(context, body.head_sha), body.name, body.conclusion, fields);
    return ok(checkRunJson(repository, run), 201);
  },

  'PATCH /check-runs/:id': ({ repository, caller, params, body, need }) => {
    need('checks');
    const run = found(repository.checkRuns.find(({ id, app }) => id === Number(params.id) && app.id === caller.app.id));
    Object.assign(run, fieldsOf(body, run));
    if (body.conclusion) repository.emitCheckRun('completed', run);
    return ok(checkRunJson(repository, run));
  },

  'GET /commits/:ref/check-runs': (context) => {
    const { repository, query } = context;
    context.need('checks');
    const sha = shaOf(context, context.params.ref);
    const all = repository.checkRuns.filter(
      ({ sha: on, name, app }) =>
        on === sha && name === (query.check_name ?? name) && app.id === Number(query.app_id ?? app.id),
    );
    const runs =
      query.filter === 'all' ? all : latestBy(all, ({ app, suiteId, name }) => `${app.id} ${suiteId} ${name}`);
    const newestFirst = runs.toSorted((a, b) => b.id - a.id);
    return page(context, newestFirst, (run) => checkRunJson(repository, run), { key: 'check_runs' });
  },

  'GET /commits/:ref/status': (context) => {
    context.need('statuses');
    const sha = shaOf(context, context.params.ref);
    const all = context.repository.statuses.filter((status) => status.sha === sha);
    const latest = latestBy(all, (status) => status.context);
    const reply = page(context, latest, statusJson, { key: 'statuses' });
    return { ...reply, body: { ...reply.body, url: context.github.apiUrl + context.path } };
  },

  'GET /commits/:ref/check-suites': (context) => {
    context.need('checks');
    const sha = shaOf(context, context.params.ref);
    const runs = context.repository.workflowRuns.filter((run) => run.sha === sha);
    return page(context, runs, workflowSuiteJson, { key: 'check_suites' });
  },

  'GET /actions/runs': (context) => {
    context.need('actions');
    const { repository, query } = context;
    const runs = repository.workflowRuns.filter(({ sha, app }) => sha === query.head_sha && app === ACTIONS_APP);
    return page(context, runs.toReversed(), workflowRunJson, { key: 'workflow_runs' });
  },
};
