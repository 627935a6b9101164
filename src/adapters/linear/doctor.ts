import * as z from 'zod';
import { type Diagnosis, failure, type Observation, ok } from '../../domain/diagnosis.ts';
import type { TrackerSetup } from '../../domain/tracker.ts';
import { hasProject, type ProjectRules } from '../../tickets/project-access.ts';
import { diagnoseTracker, judgeWebhook } from '../tracker-support/diagnose.ts';
import { connectLinear, LINEAR_CREDENTIALS, type LinearClient } from './client.ts';
import { TEAM_QUERY, VIEWER_QUERY } from './queries.ts';
import { LINEAR_WEBHOOK_SECRET } from './webhook.ts';

const viewerReply = z.object({ viewer: z.object({ name: z.string() }) });
const teamReply = z.object({ teams: z.object({ nodes: z.array(z.object({ visibility: z.string() })) }) });

async function judgeTeam(client: LinearClient, key: string, { quoteRestricted }: ProjectRules): Promise<Observation> {
  const [team] = (await client(`find the team ${key}`, TEAM_QUERY, { key }, teamReply)).teams.nodes;
  if (!team) return failure(`Linear shows no team ${key}. Check its key in linear.teams, and the account's access.`);
  if (team.visibility === 'public' || hasProject(quoteRestricted, key))
    return ok(`${key} is mapped, and the account sees it.`);
  return ok(`${key} is mapped. It is not a public team, so it is quoted only if linear.quote_restricted lists it.`);
}

export function checkLinear(setup: TrackerSetup, rules: ProjectRules, settingsAreValid: boolean): Promise<Diagnosis[]> {
  return diagnoseTracker(
    {
      rules,
      connect: () => connectLinear(setup),
      credentials: LINEAR_CREDENTIALS,
      signIn: async (client) => (await client('sign in', VIEWER_QUERY, {}, viewerReply)).viewer.name,
      judgeProject: (client, key) => judgeTeam(client, key, rules),
      others: { updates: () => judgeWebhook(setup, rules.label, LINEAR_WEBHOOK_SECRET) },
    },
    settingsAreValid,
  );
}
