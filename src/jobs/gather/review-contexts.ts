import type { CriteriaGroup } from '../../analysis/judge/criteria-groups.ts';
import { type ReviewContext, reviewContextOf } from '../../analysis/judge/review-context.ts';
import type { Change } from '../../domain/change.ts';
import type { ReadRelated } from './gather-change.ts';

/** A helper that was just read may use a constant in a third file. */
const ROUNDS = 2;

export interface ContextRequest {
  group: CriteriaGroup;
  /** The symbols and files that the model has asked for. */
  names: string[];
}

/** What each group is shown, once the files that it wants from outside the diff are read. */
export async function gatherContexts(
  requests: readonly ContextRequest[],
  start: Change,
  readRelated: ReadRelated,
  bytes: number,
): Promise<{ contexts: ReviewContext[]; change: Change }> {
  let change = start;
  const asked = new Set<string>();
  for (let round = 0; ; round++) {
    const contexts = requests.map(({ group, names }) => reviewContextOf(group, change, bytes, names));
    const searches = round < ROUNDS ? contexts.flatMap((context) => context.searches()) : [];
    const fresh = searches.filter(({ word }) => !asked.has(word));
    for (const { word } of fresh) asked.add(word);
    const more = await readRelated(change, fresh);
    if (more === change) return { contexts, change };
    change = more;
  }
}
