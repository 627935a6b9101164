import { couldNotCheck, withPass } from '../../analysis/policy/final-check.ts';
import { CHECK_NAME } from '../../domain/check.ts';
import { InputError, ServiceError } from '../../domain/errors.ts';
import { NO_OVERRIDES } from '../../domain/overrides.ts';
import type { Reference } from '../../domain/reference.ts';
import { installationOf, type Task } from '../../domain/work.ts';
import type { Services } from '../services.ts';
import { publishCheck } from './publish-check.ts';
import { readRules } from './read-rules.ts';
import { shareHead } from './shared-head.ts';

/** An unexpected error's text is for the operator's log, not for a pull request's readers. */
function causeOf(error: unknown): string {
  if (error instanceof ServiceError && (error.service === 'redis' || error.service === 'storage')) {
    return "The app's storage failed. Its log has the details.";
  }
  return error instanceof ServiceError || error instanceof InputError
    ? error.message
    : 'The app hit an error. Its log has the details.';
}

/**
 * Concludes the check of a run that failed, so that nothing waits for it for ever.
 * While retries remain it does so only for a commit that a maintainer has passed.
 */
export async function concludeFailure(
  services: Services,
  reference: Reference,
  task: Task,
  error: unknown,
  final: boolean,
): Promise<void> {
  const { state, github } = services;
  const memory = await state.pulls.get(task.subject).catch(() => null);
  const ledger = memory?.ledger ?? NO_OVERRIDES;
  if (!final && (!ledger.pass || ledger.pass.headSha !== memory?.head.sha)) return;
  const installation = installationOf(task);
  const api = github.repository(reference.repository, installation);
  const pull = await api.pull(reference.number);
  if (pull.state !== 'open') return;
  const lastKnown = () => state.modes.get(reference.repository).catch(() => null);
  const enforce = (await readRules(state, api, reference.repository).catch(lastKnown))?.mode !== 'advise';
  const own = withPass(couldNotCheck(causeOf(error), enforce), ledger, pull.headSha);
  const outcome = await shareHead(services, { key: task.subject, api, pull, installation, enforce }, own, {
    ci: false,
    reviews: false,
  });
  const latest = (await api.ownChecks(pull.headSha, CHECK_NAME).catch(() => [])).at(-1);
  await publishCheck(services, api, task, {
    sha: pull.headSha,
    latest,
    outcome,
    report: null,
    annotations: [],
    asked: ledger.asked,
  });
  if (memory) await state.pulls.set({ ...memory, checkedSha: null }, task.subject);
}
