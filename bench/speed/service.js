import { writeFileSync } from 'node:fs';
import { stringify } from 'yaml';
import { startWorld } from '../../test/e2e/world.js';
import { until } from '../../test/support/until.js';
import { timed } from './figures.js';

const PATIENCE_SECONDS = 900;

export const CRITERIA = [
  'A refund above the limit of the merchant is refused',
  'The invoice total includes the tax of each region',
  'A shipment is assigned to the carrier with the lowest freight rate',
  'A warning is logged when the stock of a warehouse cannot be loaded',
  'Tests cover the refund limit',
];

/** The built service between the fakes, with its default settings but for `config`. */
export async function withService({ backend = 'sqlite', config }, use) {
  const world = await startWorld({ backend, serve: false });
  try {
    writeFileSync(world.env.PR_AGENT_CONFIG, stringify({ jira: { projects: { '*': ['SHOP'] } }, ...config }));
    await world.serve();
    await idle(world);
    return await use(world);
  } finally {
    await world.close();
  }
}

export const patiently = (condition, what) => until(condition, () => what, PATIENCE_SECONDS);

export const idle = (world) => patiently(() => world.isIdle(), 'an empty queue');

let tickets = 0;

/** A pull request with a Jira ticket of its own. Its event is not sent yet. */
export function openPull(world, repository, files, criteria = CRITERIA) {
  const key = `SHOP-${++tickets}`;
  world.jira.addIssue(key, { title: 'Limit refunds and tax invoices by region', criteria });
  const pull = repository.openPull({ title: `${key} Limit refunds`, files });
  return { pull, event: world.github.takeEvents().at(-1) };
}

/** Fails unless the head's check holds a report. */
export function reportOf(pull) {
  const { summary } = pull.ourChecks().at(-1) ?? {};
  if (!summary?.includes('| Criterion |')) throw new Error(`${pull.key} has no report. Its check says: ${summary}`);
  return summary;
}

/** Milliseconds from sending the webhook until GitHub holds the completed check. Then lets the job finish. */
export async function timeToCheck(world, { pull, event }) {
  const check = world.github.hold({ method: 'POST', path: '/check-runs' }, { after: true });
  const time = await timed(() => Promise.all([world.github.deliver(event), check.arrived]));
  check.release();
  reportOf(pull);
  await idle(world);
  return time;
}
