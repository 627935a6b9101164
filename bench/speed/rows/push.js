import { setTimeout as sleep } from 'node:timers/promises';
import { openBareGit } from '../bare-git.js';
import { inTurns, ratio, timed } from '../figures.js';
import { openPull, timeToCheck, withService } from '../service.js';
import { edited, filesOf, newModules } from '../sources.js';

const FILES = 20;
const WARM_UPS = 4;
// Just past the default `github.write_interval`. With it, the rounds also outlast the default `batch_window`.
const PAUSE_MS = 1100;

/** Opens a pull request in each round, and then pushes to each in turn. Every file's text is new each time. */
async function measureOn(world, backend, rounds) {
  const groups = Array.from({ length: WARM_UPS + rounds }, () => newModules(FILES));
  const repository = world.github.createRepository('acme/shop', { files: filesOf(groups.flat()) });
  const read = await openBareGit(world, repository);
  const pulls = [];

  async function compare(change) {
    const changes = [];
    const changeOf = async (round) => {
      if (!changes[round]) {
        changes[round] = change(round);
        await repository.git.pack();
        await sleep(PAUSE_MS);
      }
      return changes[round];
    };
    const service = async (round) => timeToCheck(world, await changeOf(round));
    const git = (round) => changeOf(round).then(({ pull }) => timed(() => read(pull)));
    return inTurns([service, git], { rounds, warmUps: WARM_UPS });
  }

  const opened = await compare((round) => {
    const change = openPull(world, repository, edited(groups[round]));
    pulls.push(change.pull);
    return change;
  });
  const pushed = await compare((round) => ({ pull: pulls[round], event: pulls[round].push(edited(groups[round])) }));
  return [
    ratio(`a push of ${FILES} files against bare git, ${backend}`, pushed, 'ms', { atMost: 2.3 }),
    ratio(`a new pull request of ${FILES} files against bare git, ${backend}`, opened, 'ms', { atMost: 3 }),
  ];
}

export async function measure({ rounds = 11 }) {
  const on = (backend) => withService({ backend }, (world) => measureOn(world, backend, rounds));
  return [...(await on('sqlite')), ...(await on('redis'))];
}
