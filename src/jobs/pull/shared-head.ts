import { withSiblings } from '../../analysis/policy/final-check.ts';
import type { CheckResult } from '../../domain/check.ts';
import { keyOf } from '../../domain/reference.ts';
import type { HeadEntry } from '../../state/state.ts';
import type { Services } from '../services.ts';
import type { PullView } from './read-pull.ts';

type Seat = Pick<PullView, 'key' | 'api' | 'pull' | 'installation' | 'enforce'>;

async function wake({ enqueue }: Services, { installation }: Seat, prKeys: readonly string[]): Promise<void> {
  for (const key of prKeys) await enqueue('pull', key, { cause: 'follow-up', installation });
}

/** Notes what the pull request waits for. This comes before reading CI, so no event can fall between the two. */
export async function listenFor({ state }: Services, { key, pull }: Seat, needs: HeadEntry['needs']): Promise<void> {
  if (!needs.ci && !needs.reviews) return;
  const own = (await state.heads.list(pull.repository.name, pull.headSha)).find((entry) => entry.key === key);
  await state.heads.put({ key, needs, conclusion: own?.conclusion ?? null }, pull.repository.name, pull.headSha);
}

/** Takes the pull request off a commit that is its head no more, and lets the others there conclude again. */
export async function leaveHead(services: Services, seat: Seat, sha: string): Promise<void> {
  const { heads } = services.state;
  const repository = seat.pull.repository.name;
  const others = (await heads.list(repository, sha)).filter(({ key }) => key !== seat.key);
  await heads.drop(seat.key, repository, sha);
  await wake(
    services,
    seat,
    others.map(({ key }) => key),
  );
}

/** Records this pull request's conclusion for its commit, and returns the outcome that the commit gets. */
export async function shareHead(
  services: Services,
  seat: Seat,
  own: CheckResult,
  needs: HeadEntry['needs'],
): Promise<CheckResult> {
  const { heads } = services.state;
  const { key, pull, api, enforce } = seat;
  const repository = pull.repository.name;
  const before = (await heads.list(repository, pull.headSha)).find((entry) => entry.key === key);
  // Each writes before it reads the others, so of two at once at least one sees both.
  await heads.put({ key, needs, conclusion: own.conclusion }, repository, pull.headSha);
  const entries = await heads.list(repository, pull.headSha);
  const open = enforce
    ? (await api.openPullsWithHead(pull.headSha)).map((number) => keyOf({ repository, number }))
    : null;
  const siblings = (open ?? entries.map((entry) => entry.key))
    .filter((other) => other !== key)
    .map((other) => ({ key: other, conclusion: entries.find((entry) => entry.key === other)?.conclusion ?? null }));
  const changed = before?.conclusion !== own.conclusion;
  if (changed)
    await wake(
      services,
      seat,
      siblings.map((sibling) => sibling.key),
    );
  const unknown = enforce ? 'action_required' : own.conclusion;
  return withSiblings(
    own,
    siblings.map((sibling) => ({ ...sibling, conclusion: sibling.conclusion ?? unknown })),
  );
}
