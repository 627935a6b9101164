import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { inTurns, ratio } from '../figures.js';
import { openPull, timeToCheck, withService } from '../service.js';
import { edited, filesOf, newModules } from '../sources.js';

const FILES = 20;

/** Each commit rewrites one of 100 files, which the pull requests leave alone. */
async function withHistory(world, commits, rounds) {
  const groups = Array.from({ length: rounds + 1 }, () => newModules(FILES));
  const repository = world.github.createRepository(`owner-${commits}/shop`, { files: filesOf(groups.flat()) });
  for (const [number, { text }] of newModules(commits, 5).entries())
    repository.commit({ [`lib/module${number % 100}.${number % 2 ? 'py' : 'ts'}`]: text });
  const changes = groups.map((modules) => openPull(world, repository, edited(modules)));
  await repository.git.pack();
  return (round) => {
    // History could cost most where the repository is seen for the first time.
    rmSync(join(world.dataDir, 'git'), { recursive: true, force: true });
    return timeToCheck(world, changes[round]);
  };
}

export function measure({ rounds = 9 }) {
  return withService({ config: { github: { write_interval: 0 } } }, async (world) => {
    const sides = [await withHistory(world, 10_000, rounds), await withHistory(world, 1000, rounds)];
    return [ratio('10,000 commits against 1,000', await inTurns(sides, { rounds }), 'ms', { atMost: 1.5 })];
  });
}
