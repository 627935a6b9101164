// The real app, between a fake GitHub and a fake Jira on this machine.
import { fileURLToPath } from 'node:url';
import { styleText } from 'node:util';
import { checkOn, commentWrites, reportOn } from '../test/e2e/reading.js';
import { startWorld } from '../test/e2e/world.js';
import { zipOf } from '../test/support/zip.js';
import { BASE, FIRST_PUSH, ON_MAIN, SECOND_PUSH, TEST_REPORT, TICKET } from './demo-shop.js';

const paint = (style, text) => (process.stdout.isTTY && process.stdout.hasColors() ? styleText(style, text) : text);
const step = (text) => console.log(`\n${paint('bold', text)}\n`);
const quote = (text) => console.log(text.replace(/^/gm, paint('dim', '  │ ')));

/** Without its marker, link targets and HTML, as GitHub would show it. */
function readable(markdown) {
  return markdown
    .replace(/^<!--.*-->\n/, '')
    .replace(/\[([^\]]*)\]\(http[^)]*\)/g, '$1')
    .replace(/ <sub>([^<]*)<\/sub> \|/g, ' ($1) |')
    .replace(/<\/?(sub|details|summary)>|\*\*|\u200B|\\(?=[^\w\s])/g, '')
    .replaceAll('&nbsp;', ' ')
    .replace(/\n{3,}/g, '\n\n');
}

async function show(world, pull) {
  world.clearLogs();
  await world.settle();
  const check = checkOn(pull);
  console.log(`  Check on ${pull.headSha.slice(0, 7)}: ${check.title} (${check.conclusion})`);
  const [write] = commentWrites(world.github);
  if (!write) return console.log('  No news, so the comment is left alone.');
  console.log(`  The comment is ${write.method === 'POST' ? 'created' : 'edited in place'}:\n`);
  quote(readable(reportOn(pull).body));
}

async function runCi(repo, pull) {
  const workflow = repo.addWorkflowRun(pull.headSha, 'CI');
  repo.uploadArtifact(workflow, 'test-results', await zipOf({ 'junit.xml': TEST_REPORT }));
  repo.completeWorkflowRun(workflow, 'success', { test: 'success' });
}

const world = await startWorld();
try {
  world.jira.addIssue('SHOP-142', TICKET);
  const repo = world.github.createRepository('acme/shop', { files: BASE });

  step('1. A pull request for SHOP-142 looks complete, but has two flaws');
  const pull = repo.openPull({ title: 'SHOP-142 Add coupons', files: FIRST_PUSH });
  await show(world, pull);

  step("2. The team's CI ends, and its test report is read");
  await runCi(repo, pull);
  await show(world, pull);

  step('3. A push mends both flaws');
  pull.push(SECOND_PUSH);
  await runCi(repo, pull);
  await show(world, pull);

  step('4. The branch is rebased, and CI ends as before');
  repo.commit(ON_MAIN);
  pull.rebase();
  await runCi(repo, pull);
  await show(world, pull);

  step('5. Meanwhile the Jira ticket has one comment');
  quote(world.jira.comments('SHOP-142')[0].text);
} finally {
  await world.close();
}

const command = fileURLToPath(new URL('../bin/pr-agent.js', import.meta.url));
step('Now try it on your own repository');
console.log(`  Save a ticket with an "Acceptance criteria" list as ticket.md. Then, on a branch of yours:

    node ${/\s/.test(command) ? JSON.stringify(command) : command} verify --ticket-file ticket.md
`);
