import { CHECK_NAME } from '../../domain/check.ts';
import { failedWith } from '../../domain/errors.ts';
import type { CheckContent, OwnCheck, RepositoryApi } from '../../domain/forge.ts';
import { shortHashOf } from '../../domain/hash.ts';

export interface WantedCheck extends Omit<CheckContent, 'externalId'> {
  /** What the summary says, less its times. */
  gist: unknown;
}

/**
 * Leaves the commit's latest check saying this. Its external id hashes what it says, so no state is needed.
 * GitHub only appends annotations, so other annotations take a new run, as does a re-run.
 */
export async function ensureCheck(
  api: RepositoryApi,
  sha: string,
  latest: OwnCheck | undefined,
  { gist, annotations, ...content }: WantedCheck,
  anew: boolean,
): Promise<{ id: number; written: boolean }> {
  const marks = shortHashOf(annotations);
  const externalId = `${marks}.${shortHashOf([content.conclusion, content.title, gist])}`;
  if (anew || !latest?.externalId.startsWith(marks)) {
    return { id: await api.createCheck(sha, CHECK_NAME, { ...content, externalId, annotations }), written: true };
  }
  if (latest.externalId !== externalId) await api.updateCheck(latest.id, { ...content, externalId });
  return { id: latest.id, written: latest.externalId !== externalId };
}

/** Takes the text out of earlier check runs. */
export async function blankChecks(api: RepositoryApi, ids: readonly number[], enforce: boolean): Promise<void> {
  const content = {
    externalId: 'blanked',
    conclusion: enforce ? 'action_required' : 'neutral',
    title: 'Report withdrawn',
    summary: 'This report quoted a ticket that not every reader here may see.',
  } as const;
  for (const id of ids) {
    await api.updateCheck(id, content).catch((error: unknown) => {
      if (!failedWith(error, 'not-found')) throw error;
    });
  }
}
