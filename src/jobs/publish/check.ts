import { CHECK_NAME } from '../../domain/check.ts';
import { failedWith } from '../../domain/errors.ts';
import type { RepositoryApi } from '../../domain/forge.ts';
import type { PlannedCheck, Withdrawal } from '../plan.ts';

/** Leaves the commit's latest check saying what is planned. */
export async function ensureCheck(
  api: RepositoryApi,
  { sha, content, existing }: PlannedCheck,
): Promise<{ id: number; written: boolean }> {
  if (!existing) return { id: await api.createCheck(sha, CHECK_NAME, content), written: true };
  const { annotations: _, ...rest } = content;
  const written = existing.externalId !== content.externalId;
  if (written) await api.updateCheck(existing.id, rest);
  return { id: existing.id, written };
}

/** Takes the text out of earlier check runs. */
export async function blankChecks(api: RepositoryApi, { checks, enforce }: Withdrawal): Promise<void> {
  const content = {
    externalId: 'blanked',
    conclusion: enforce ? 'action_required' : 'neutral',
    title: 'Report withdrawn',
    summary: 'This report quoted a ticket that not every reader here may see.',
  } as const;
  for (const id of checks) {
    await api.updateCheck(id, content).catch((error: unknown) => {
      if (!failedWith(error, 'not-found')) throw error;
    });
  }
}
