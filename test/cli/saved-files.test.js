import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import iconv from 'iconv-lite';
import { runCommand } from '../support/command.js';
import { createRepository, removeRepositories, temporaryFolder } from '../support/git-repository.js';

afterAll(removeRepositories);

function run(command, ticket, ...args) {
  const cwd = temporaryFolder();
  writeFileSync(join(cwd, 'ticket.md'), ticket);
  return runCommand([command, '--ticket-file', 'ticket.md', '--json', ...args], {
    cwd,
    env: { PR_AGENT_DATA_DIR: cwd },
  });
}

const criteriaOf = async (ticket) =>
  (await run('analyze', ticket)).json.analysis_result.criteria.map(({ text }) => text);

test('a Windows-1252 ticket keeps its punctuation, and a second bullet is no part of a criterion', async () => {
  const ticket =
    'Coupons\r\n\r\nAcceptance criteria:\r\n• Orders of €50–100 ship “free”\r\n- [ ] - Codes ignore case\r\n';
  expect(await criteriaOf(iconv.encode(ticket, 'cp1252'))).toEqual([
    'Orders of €50–100 ship “free”',
    'Codes ignore case',
  ]);
});

test('a ticket in Shift JIS is read', async () => {
  const ticket = '# クーポン\n\n## 受け入れ条件\n\n- クーポンが使える\n';
  expect(await criteriaOf(iconv.encode(ticket, 'shift_jis'))).toEqual(['クーポンが使える']);
});

test('a ticket in two encodings is refused with the cause', async () => {
  const ticket = Buffer.concat([Buffer.from('## AC\n- The café total is shown\n'), Buffer.from('In £.\n', 'latin1')]);
  expect(await run('analyze', ticket)).toMatchObject({ status: 2, stderr: expect.stringContaining('two encodings') });
});

test('the criteria after a table of 30 by 1,000 cells are read', async () => {
  const row = (cell) => `|${`${cell}|`.repeat(1000)}\n`;
  const ticket = `# Rates\n\n${row('a')}${row('-')}${row('1').repeat(29)}\n## AC\n- Rates are listed\n`;
  expect(await criteriaOf(ticket)).toEqual(['Rates are listed']);
});

test('oddly saved sources are read, and one that cannot be read keeps a criterion from being missing', async () => {
  const source = (name) => `// Cart\nexport function ${name}(total: number): number {\n  return total - 1;\n}\n`;
  const repository = createRepository({ 'README.md': 'Shop\n' });
  repository.commit({
    'nul.ts': `${source('applyCoupon')}export const SEPARATOR = '\0';\n`,
    'wide.ts': Buffer.from(source('applyRebate'), 'utf16le'),
    'mac.ts': source('applyVoucher').replaceAll('\n', '\r'),
    'stored.ts': `version https://git-lfs.github.com/spec/v1\noid sha256:${'a'.repeat(64)}\nsize 12345\n`,
    'packed.ts': Buffer.from([0, 1, 2, 3, 0, 0, 255]),
  });
  repository.git('update-index', '--add', '--cacheinfo', `160000,${repository.first},libs/tax`);
  repository.git('commit', '--message', 'Add a submodule');
  const names = ['applyCoupon', 'applyRebate', 'applyVoucher', 'roundLevy'];
  const ticket = `## AC\n${names.map((name) => `- A new function \`${name}\` is exported\n`).join('')}`;
  const { json } = await run('verify', ticket, '--repo', repository.dir, '--base', repository.first, '--head', 'HEAD');
  const { tickets, unread } = json.verification_result;
  expect(unread.map(({ path }) => path)).toEqual(['libs/tax', 'packed.ts', 'stored.ts']);
  const rows = tickets[0].criteria;
  expect(rows.slice(0, 3).map(({ evidence }) => evidence[0].path)).toEqual(['nul.ts', 'wide.ts', 'mac.ts']);
  expect(rows[3].status).not.toBe('missing');
});
