import { couldNotCheck } from '../../analysis/policy/final-check.ts';
import { CHECK_NAME } from '../../domain/check.ts';
import { InputError, ServiceError } from '../../domain/errors.ts';
import { NO_OVERRIDES } from '../../domain/overrides.ts';
import type { Reference } from '../../domain/reference.ts';
import { installationOf, type Task } from '../../domain/work.ts';
import { decideCheck } from '../decide/check.ts';
import { gatherHead } from '../gather/head.ts';
import { gatherRules } from '../gather/rules.ts';
import { type Publisher, publish } from '../publish/publish.ts';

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
 * Before the last attempt it does so only for a commit that a maintainer has passed.
 */
export async function concludeFailure(
  publisher: Publisher,
  { repository, number }: Reference,
  task: Task,
  { error, final }: { error: unknown; final: boolean },
): Promise<void> {
  const { state, github } = publisher;
  const memory = await state.pulls.get(task.subject).catch(() => null);
  const ledger = memory?.ledger ?? NO_OVERRIDES;
  if (!final && (!ledger.pass || ledger.pass.headSha !== memory?.head.sha)) return;
  const installation = installationOf(task);
  const api = github.repository(repository, installation);
  const pull = await api.pull(number);
  if (pull.state !== 'open') return;
  const lastKnown = () => state.modes.get(repository).catch(() => null);
  const enforce = (await gatherRules(state.modes, api, repository).catch(lastKnown))?.mode !== 'advise';
  const checks = await api.ownChecks(pull.headSha, CHECK_NAME).catch(() => []);
  const facts = { key: task.subject, installation, pull, enforce, notes: task.notes, checks };
  const head = await gatherHead(state.heads, api, facts);

  const own = couldNotCheck(causeOf(error), enforce);
  const plan = decideCheck(facts, head, { own, ledger, needs: { ci: false, reviews: false } });
  await publish(publisher, facts, { ...plan, memory: memory ? { ...memory, checkedSha: null } : undefined });
}
