import type { HeadEntry } from '../../domain/pull-memory.ts';
import type { Enqueue } from '../../domain/work.ts';
import type { State } from '../../state/state.ts';
import type { PullBasics } from '../facts.ts';
import type { Plan } from '../plan.ts';

// Events on a commit find their pull requests in this index, and pull requests that share a commit find each other.

interface HeadIndex {
  state: Pick<State, 'heads'>;
  enqueue: Enqueue;
}

type Target = Pick<PullBasics, 'key' | 'pull' | 'installation'>;

async function wakeOthers(
  { state, enqueue }: HeadIndex,
  target: Target,
  sha: string,
  known: string[] = [],
): Promise<void> {
  const listed = (await state.heads.list(target.pull.repository.name, sha)).map(({ key }) => key);
  for (const key of new Set([...known, ...listed])) {
    if (key !== target.key) await enqueue('pull', key, { cause: 'follow-up', installation: target.installation });
  }
}

/** Notes what the pull request waits for. This comes before reading CI and its reports, so no event can fall between the two. */
export async function listenAtHead(
  { state }: HeadIndex,
  { key, pull }: Target,
  needs: HeadEntry['needs'],
): Promise<void> {
  const own = (await state.heads.list(pull.repository.name, pull.headSha)).find((entry) => entry.key === key);
  await state.heads.put({ key, needs, conclusion: own?.conclusion ?? null }, pull.repository.name, pull.headSha);
}

/** Each writes before it lists the others, so of two at once at least one wakes the other. */
export async function enterHead(
  index: HeadIndex,
  target: Target,
  { entry, wake }: NonNullable<Plan['head']>,
): Promise<void> {
  await index.state.heads.put(entry, target.pull.repository.name, target.pull.headSha);
  if (wake) await wakeOthers(index, target, target.pull.headSha, wake);
}

export async function leaveHead(index: HeadIndex, target: Target, sha: string): Promise<void> {
  await index.state.heads.drop(target.key, target.pull.repository.name, sha);
  await wakeOthers(index, target, sha);
}
