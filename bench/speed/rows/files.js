import { DELIVERS, CRITERIA as SHOP } from '../../../test/e2e/shop.js';
import { inTurns, ratio } from '../figures.js';
import { openPull, reportOf, timeToCheck, withService } from '../service.js';
import { edited, filesOf, newModules } from '../sources.js';

const METHODS = 5;
const LAST_FILE = 'src/zz/ledger.ts';

/** Each round has a new repository, so nothing is cached. Only the file that sorts last serves the criterion. */
export function measure({ rounds = 3 }) {
  return withService({}, async (world) => {
    const found = [];
    const changing = (count) => async (round) => {
      const modules = newModules(count - 1, METHODS);
      const repository = world.github.createRepository(`owner-${count}-${round}/shop`, { files: filesOf(modules) });
      const files = { ...edited(modules), [LAST_FILE]: DELIVERS[2]['src/ledger.ts'] };
      const change = openPull(world, repository, files, [SHOP[1]]);
      await repository.git.pack();
      const time = await timeToCheck(world, change);
      const { json } = await world.cli('state', 'show', '--pr', change.pull.key, '--json');
      const [{ status, evidence }] = json.verification_result.tickets[0].criteria;
      found.push(status === 'evidenced' && evidence[0].path === LAST_FILE && !reportOf(change.pull).includes('unread'));
      return time;
    };
    const times = await inTurns([changing(3000), changing(300)], { rounds, warmUps: 0 });
    return [
      ratio('3,000 changed files against 300', times, 'ms', { atMost: 12 }),
      {
        what: 'evidence in the last file',
        value: `found in ${found.filter(Boolean).length} of ${found.length} runs`,
        target: 'all',
        met: found.every(Boolean),
      },
    ];
  });
}
