import { randomBytes } from 'node:crypto';
import type { RepositoryApi } from '../../domain/forge.ts';
import { gatherRules } from '../../jobs/gather/rules.ts';
import type { PullJobDeps } from '../../jobs/pull/pull-job.ts';
import type { Workflow } from './workflow.ts';

const COMMANDS_OFF =
  "Commands are ignored: in enforce mode they need the action's `secret` input, which this run did not get.";

/**
 * The service's job as a workflow may run it. With no state, rulings live only in our comment's marker, which anyone
 * with write permission can edit. So where they open a gate and nothing can sign them, none is believed.
 */
export async function adaptServices(
  services: PullJobDeps,
  { repository, job, secret }: Workflow,
): Promise<{ services: PullJobDeps; warnings: string[] }> {
  const { github, state } = services;
  const commandsOff =
    !secret && (await gatherRules(state.modes, github.repository(repository), repository)).mode === 'enforce';
  const adapted = (api: RepositoryApi): RepositoryApi => ({
    ...api,
    // Our own job is still running, so a criterion about CI would wait for ever.
    ciRuns: (sha, ownName) => api.ciRuns(sha, ownName, job),
    comments: async (number) => (await api.comments(number)).filter(({ ours }) => ours || !commandsOff),
  });
  return {
    services: {
      ...services,
      github: { app: null, repository: (name) => adapted(github.repository(name)) },
      markerSecret: commandsOff ? randomBytes(32).toString('hex') : (secret ?? ''),
    },
    warnings: commandsOff ? [COMMANDS_OFF] : [],
  };
}
