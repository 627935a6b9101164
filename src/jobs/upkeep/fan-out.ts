import type { Forge } from '../../domain/forge.ts';
import type { Enqueue } from '../../domain/work.ts';
import type { State } from '../../state/state.ts';

/** What a job needs to find a repository's pull requests, on GitHub and in these records, and to queue them. */
export interface FanOutDeps<Records extends keyof State> {
  github: Pick<Forge, 'repository'>;
  state: Pick<State, Records>;
  enqueue: Enqueue;
}
