import { openPull, reportOf, withService } from '../service.js';
import { edited, filesOf, newModules } from '../sources.js';

/** Counts all that follows from a rebase, with the events that our own write causes. */
export function measure() {
  return withService({}, async (world) => {
    const { github, jira } = world;
    const modules = newModules(20);
    const repository = github.createRepository('acme/shop', { files: filesOf(modules) });
    const { pull, event } = openPull(world, repository, edited(modules));
    await github.deliver(event);
    await world.settle();

    world.clearLogs();
    repository.commit(filesOf(newModules(1)));
    pull.rebase();
    await world.settle();
    reportOf(pull);
    const api = github.requests.filter(({ service }) => service !== 'git').length;
    const writes = github.writes.length;
    const others = `${github.requests.length - api} of git, and ${jira.requests.length} to Jira (${jira.writes.length} writes)`;
    return [
      {
        what: 'a push with no news',
        value: `${api} API requests, ${writes} a write; besides ${others}`,
        target: '≤ 8, one a write',
        met: api <= 8 && writes === 1,
      },
    ];
  });
}
