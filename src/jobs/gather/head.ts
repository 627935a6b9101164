import { CHECK_NAME } from '../../domain/check.ts';
import type { RepositoryApi } from '../../domain/forge.ts';
import { keyOf } from '../../domain/reference.ts';
import { notesOf } from '../../domain/work.ts';
import type { State } from '../../state/state.ts';
import type { HeadFacts, PullBasics } from '../facts.ts';

/** In enforce mode GitHub is asked for the siblings, since one that we have not seen yet must hold the merge too. */
export async function gatherHead(heads: State['heads'], api: RepositoryApi, facts: PullBasics): Promise<HeadFacts> {
  const { key, pull, enforce } = facts;
  const repository = pull.repository.name;
  const queued = [...new Set(notesOf(facts, 'merge-group').map(({ sha }) => sha))];
  const [open, mergeGroups] = await Promise.all([
    enforce ? api.openPullsWithHead(pull.headSha) : null,
    Promise.all(queued.map(async (sha) => ({ sha, latest: (await api.ownChecks(sha, CHECK_NAME)).at(-1) }))),
  ]);
  const conclusions = new Map((await heads.list(repository, pull.headSha)).map((one) => [one.key, one.conclusion]));
  const siblings = (open?.map((number) => keyOf({ repository, number })) ?? [...conclusions.keys()])
    .filter((other) => other !== key)
    .map((other) => ({ key: other, conclusion: conclusions.get(other) ?? null }));
  return { concluded: conclusions.get(key) ?? null, siblings, mergeGroups };
}
