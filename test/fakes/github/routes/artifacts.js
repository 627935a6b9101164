import { found, page, Refusal } from '../replies.js';

const artifactJson = ({ id, name, bytes, at, expired }) => ({
  id,
  name,
  size_in_bytes: bytes.length,
  expired,
  created_at: at,
});

const artifactIn = ({ workflowRuns }, id) =>
  found(workflowRuns.flatMap(({ artifacts }) => artifacts).find((artifact) => artifact.id === Number(id)));

export const artifactRoutes = {
  'GET /actions/runs/:id/artifacts': (context) => {
    context.need('actions');
    const run = found(context.repository.workflowRuns.find(({ id }) => id === Number(context.params.id)));
    return page(context, run.artifacts, artifactJson, { key: 'artifacts' });
  },

  'GET /actions/artifacts/:id/zip': ({ github, repository, params, need }) => {
    need('actions');
    if (artifactIn(repository, params.id).expired) throw new Refusal(410, 'Artifact has expired');
    const location = `${github.url}/storage/${params.id}?${new URLSearchParams({ of: repository.name, sig: 'signed' })}`;
    return { status: 302, headers: { location }, body: '' };
  },
};

/** GitHub keeps artifacts with another company, which must never be sent a token. */
export function serveStorage({ github, path, query, headers }) {
  if (headers.authorization) throw new Error('A token was sent to the storage.');
  const { bytes } = artifactIn(github.repository(query.of), path.split('/').at(-1));
  return { status: 200, headers: { 'content-type': 'application/zip' }, body: bytes };
}
