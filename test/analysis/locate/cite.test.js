import { judge, useChanges } from '../support.js';

const changeOf = useChanges();

test('a changed setting is cited by its line and by the section that holds it', async () => {
  const before = 'name: shop\nservices:\n  redis:\n    image: redis\n  web:\n    image: shop\n';
  const after = before.replace('image: redis', 'image: redis\n    command: redis-server --appendonly yes');
  const change = await changeOf({ 'compose.yml': before }, { 'compose.yml': after });
  const { rows } = judge({ title: 'Keep jobs', criteria: ['Redis runs with `--appendonly yes`'] }, change);
  expect(rows[0].evidence[0]).toMatchObject({ path: 'compose.yml', symbol: 'services.redis', start_line: 5 });
});
