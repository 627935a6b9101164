import { CHECK, useGitHub } from './setting.js';

const t = useGitHub();
const NAME = 'Acceptance criteria';
const annotation = { path: 'a.ts', startLine: 1, endLine: 2, level: 'warning', title: 't', message: 'm' };

test('a check is created complete in one write, and an update adds no annotations', async () => {
  const sha = t.repo.tip();
  const id = await t.api.createCheck(sha, NAME, { ...CHECK, annotations: [annotation] });
  expect(t.fake.writes).toHaveLength(1);
  await t.api.updateCheck(id, { externalId: 'x2', conclusion: 'failure', title: 'New', summary: 'Newer' });
  expect(t.repo.ourChecks(sha)).toMatchObject([
    {
      id,
      status: 'completed',
      externalId: 'x2',
      conclusion: 'failure',
      title: 'New',
      summary: 'Newer',
      annotations: [{ path: 'a.ts', start_line: 1, end_line: 2, annotation_level: 'warning' }],
    },
  ]);
});

test("annotations past GitHub's limits all arrive, once each", async () => {
  const annotations = Array.from({ length: 101 }, (_, n) => ({
    ...annotation,
    title: 'é'.repeat(300),
    message: `${n}`,
  }));
  await t.api.createCheck(t.repo.tip(), NAME, { ...CHECK, annotations });
  const [run] = t.repo.ourChecks(t.repo.tip());
  expect(run.annotations.map(({ message }) => message)).toEqual(annotations.map(({ message }) => message));
});

test('each kind of credential sees only its own checks, oldest first', async () => {
  const sha = t.repo.tip();
  const workflow = t.withToken(t.fake.actionsToken(t.repo));
  await t.api.createCheck(sha, NAME, CHECK);
  await workflow.createCheck(sha, NAME, { ...CHECK, externalId: 'workflow' });
  await t.api.createCheck(sha, NAME, { ...CHECK, externalId: 'x2' });
  await t.api.createCheck(sha, 'Other', CHECK);
  expect(await t.api.ownChecks(sha, NAME)).toMatchObject([{ externalId: 'x1' }, { externalId: 'x2' }]);
  expect(await workflow.ownChecks(sha, NAME)).toMatchObject([{ externalId: 'workflow' }]);
  expect(await t.withToken(t.fake.personalToken('acme')).ownChecks(sha, NAME)).toEqual([]);
});

test('CI is the latest run or status of each name, in order of name, without our own check', async () => {
  t.fake.maxPageSize = 2;
  const sha = t.repo.tip();
  t.repo.addCheckRun(sha, 'unit', 'failure');
  t.repo.addCheckRun(sha, 'unit', 'success');
  t.repo.addCheckRun(sha, 'e2e');
  t.repo.addCheckRun(sha, 'docs', 'neutral');
  t.repo.addCheckRun(sha, 'lint', 'timed_out');
  t.repo.setStatus(sha, 'jenkins', 'pending');
  t.repo.setStatus(sha, 'jenkins', 'error');
  await t.api.createCheck(sha, NAME, CHECK);
  expect(await t.api.ciRuns(sha, NAME)).toEqual([
    { name: 'docs', state: 'skipped' },
    { name: 'e2e', state: 'pending' },
    { name: 'jenkins', state: 'failure' },
    { name: 'lint', state: 'failure' },
    { name: 'unit', state: 'success' },
  ]);
});
