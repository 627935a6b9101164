import { useGitHub } from './setting.js';

const t = useGitHub();

test('the first write of each installation goes at once, and reads never wait', async () => {
  t.repo.openPull();
  t.fake.createRepository('other/shop').openPull();
  const client = t.connect({ writeIntervalSeconds: 3600 });
  for (const name of ['acme/shop', 'other/shop']) {
    await client.repository(name).createComment(1, 'First');
    expect(await client.repository(name).closingIssues(1)).toEqual([]);
  }
  expect(t.fake.writes).toHaveLength(2);
});

test("one installation's writes keep their distance across its repositories", async () => {
  t.repo.openPull();
  t.fake.createRepository('acme/docs').openPull();
  const client = t.connect({ writeIntervalSeconds: 0.2 });
  const start = performance.now();
  await Promise.all(
    ['acme/shop', 'acme/docs', 'acme/shop'].map((name) => client.repository(name).createComment(1, 'x')),
  );
  expect(performance.now() - start).toBeGreaterThan(390);
});
