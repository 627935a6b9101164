import { azure } from '../../adapters/azure/tracker.ts';
import { githubIssues } from '../../adapters/github-issues/tracker.ts';
import { jira } from '../../adapters/jira/tracker.ts';
import { linear } from '../../adapters/linear/tracker.ts';
import { repositorySpecs } from '../../adapters/specs/tracker.ts';
import type { TrackerKind, TrackerSetup } from '../../domain/tracker.ts';
import { variable, webAddress } from '../config/environment.ts';
import type { Config } from '../config/load-config.ts';

/** Every tracker. Where keys look alike and the settings do not tell, the first that is connected has them. */
export const TRACKERS: readonly TrackerKind[] = [jira, linear, azure, githubIssues, repositorySpecs];

export function trackerSetupOf({ env, settings }: Config, readsAnyProject = true): TrackerSetup {
  return {
    settings,
    readsAnyProject,
    variables: { text: (name) => variable(env, name), address: (name, example) => webAddress(env, name, example) },
  };
}
