import { basename } from 'node:path';
import { startFakeJira } from '../../fakes/jira/index.js';
import { runCommand } from '../../support/command.js';
import { createRepository, gitIn, removeRepositories, temporaryFolder } from '../../support/git-repository.js';
import { names } from '../../symbols/support.js';
import { connect, WAYS } from './clients.js';

afterAll(removeRepositories);

const CRITERIA = ['Coupon codes are normalised to upper case', 'Shipping is free above the threshold'];
const TICKET = `# Coupons\n\n## Acceptance criteria\n${CRITERIA.map((line) => `- ${line}\n`).join('')}`;
const CART = 'class Cart:\n    def total(self):\n        return 0\n';
const COUPON = '\n    def normalise_coupon_code(self, code):\n        return code.upper()\n';
const SHIPPING = 'def free_shipping(total, threshold):\n    return total > threshold\n';

/** A branch with one commit and, if `dirty`, an untracked file. */
function shop({ dirty }) {
  const repository = createRepository({ 'cart.py': CART, 'ticket.md': TICKET });
  repository.git('switch', '--quiet', '--create', 'coupons');
  const head = repository.commit({ 'cart.py': CART + COUPON });
  if (dirty) repository.write({ 'shipping.py': SHIPPING });
  return { ...repository, head };
}

const changed = ({ files }) =>
  files.flatMap(({ path, symbols }) => symbols.map((s) => `${path} ${s.name} ${s.change}`));
const cited = ({ verification_result: { tickets } }) =>
  tickets[0].criteria.map(({ status, evidence }) => (status === 'missing' ? null : evidence[0]?.symbol));

describe.each(WAYS)('the official client of $revision over $transport', (way) => {
  const repository = shop({ dirty: true });
  let mcp;
  beforeAll(async () => {
    mcp = await connect([repository.dir], way);
  });
  afterAll(() => mcp.close());

  test('lists five read-only tools with schemas', () => {
    expect(mcp.tools).toMatchObject(
      ['find_document_symbols', 'find_changed_symbols', 'verify_change', 'submit_review', 'analyze_ticket'].map(
        (name) => ({
          name,
          annotations: { readOnlyHint: true },
          outputSchema: { type: 'object' },
        }),
      ),
    );
  });

  test("gets a file's symbols, now and at a ref", async () => {
    expect(await mcp.call('find_document_symbols', { file_path: 'cart.py' })).toMatchObject({
      file_path: 'cart.py',
      language: 'python',
      next_cursor: null,
      symbols: [{ name: 'Cart', children: [{ name: 'total' }, { name: 'normalise_coupon_code' }] }],
    });
    const old = await mcp.call('find_document_symbols', { file_path: 'cart.py', ref: 'main' });
    expect(old.symbols).toMatchObject([{ children: [{ name: 'total' }] }]);
  });

  test('gets the changed symbols between refs, and of uncommitted work', async () => {
    const committed = await mcp.call('find_changed_symbols', { base: 'main', head: 'coupons' });
    expect(committed).toMatchObject({ base_sha: repository.first, head_sha: repository.head });
    expect(changed(committed)).toEqual(['cart.py Cart.normalise_coupon_code added']);
    const uncommitted = await mcp.call('find_changed_symbols', {});
    expect(uncommitted).toMatchObject({ base_sha: repository.head, head_sha: null });
    expect(changed(uncommitted)).toEqual(['shipping.py free_shipping added']);
  });

  test('verifies the branch with its uncommitted work, or only a commit', async () => {
    const all = await mcp.call('verify_change', { ticket_text: TICKET });
    expect(all.uncommitted).toBe(true);
    expect(cited(all)).toEqual(['Cart.normalise_coupon_code', 'free_shipping']);
    const commit = await mcp.call('verify_change', { ticket_text: TICKET, head: 'HEAD' });
    expect(commit).toMatchObject({ uncommitted: false, commit_sha: repository.head });
    expect(cited(commit)).not.toContain('free_shipping');
    expect(repository.git('status', '--porcelain')).toBe('?? shipping.py');
  });

  test('gets bad arguments back as a result, and an unknown tool as a protocol error', async () => {
    await expect(mcp.call('find_document_symbols', { file_path: '../x.py' })).rejects.toThrow(/^isError: .*outside/);
    await expect(mcp.call('find_document_symbols', { file_path: 7 })).rejects.toThrow(/^isError: .*file_path/);
    await expect(mcp.call('no_such_tool', {})).rejects.toMatchObject({ code: -32602 });
  });
});

describe('a server of several repositories', () => {
  const clean = shop({ dirty: false });
  const many = Array.from({ length: 600 }, (_, index) => `f${index}`);
  const other = createRepository({ 'cart.py': 'def other(): pass\n' });
  const bare = temporaryFolder();
  const [inClean, inOther, inBare] = [clean.dir, other.dir, bare].map((dir) => ({ repository_id: basename(dir) }));
  let mcp;
  let jira;
  beforeAll(async () => {
    other.write({ 'many.py': many.map((name) => `def ${name}(): pass\n`).join('') });
    gitIn(bare, 'clone', '--quiet', '--bare', clean.dir, '.');
    jira = await startFakeJira();
    mcp = await connect([clean.dir, other.dir, bare], { env: jira.env });
  });
  afterAll(() => Promise.all([mcp.close(), jira.close()]));

  async function allPages(tool, input) {
    const pages = [await mcp.call(tool, input)];
    while (pages.at(-1).next_cursor) pages.push(await mcp.call(tool, { ...input, cursor: pages.at(-1).next_cursor }));
    expect(pages.length).toBeGreaterThan(1);
    return pages;
  }

  test('keeps them apart', async () => {
    const read = (id) => mcp.call('find_document_symbols', { ...id, file_path: 'cart.py' });
    expect((await Promise.all([inClean, inOther, inBare].map(read))).map(names)).toEqual([
      ['Cart'],
      ['other'],
      ['Cart'],
    ]);
  });

  test('honours max_depth and use_cache', async () => {
    const read = (input) => mcp.call('find_document_symbols', { ...inClean, file_path: 'cart.py', ...input });
    expect((await read({ max_depth: 1 })).symbols).toMatchObject([{ name: 'Cart', children: [] }]);
    expect([(await read()).source, (await read({ use_cache: false })).source]).toEqual(['cache', 'lsp']);
  });

  test('pages long results without a gap or a repeat', async () => {
    const outlines = await allPages('find_document_symbols', { ...inOther, file_path: 'many.py' });
    expect(outlines.flatMap(names)).toEqual(many);
    const changes = await allPages('find_changed_symbols', inOther);
    expect(changes.flatMap(changed)).toEqual(many.map((name) => `many.py ${name} added`));
  });

  test('finds no change in a clean work tree, or in excluded files', async () => {
    expect(await mcp.call('find_changed_symbols', inClean)).toMatchObject({ head_sha: clean.head, files: [] });
    expect((await mcp.call('find_changed_symbols', { ...inOther, exclude: ['*.py'] })).files).toEqual([]);
  });

  test('gives what the verify command gives', async () => {
    const env = { PR_AGENT_DATA_DIR: temporaryFolder() };
    const { json } = await runCommand(['verify', '--ticket-file', 'ticket.md', '--json'], { cwd: clean.dir, env });
    const verify = (input) => mcp.call('verify_change', { ...inClean, ticket_file: 'ticket.md', ...input });
    const times = { last_analyzed: expect.any(String), age_seconds: expect.any(Number) };
    const advice = { outcome: 'gaps', done: false, next_steps: [expect.any(Object)], criteria_changed: [] };
    const recommendations = [expect.stringMatching(/^Criterion 2: /)];
    const verification_result = { ...json.verification_result, recommendations };
    expect(await verify()).toEqual({ ...advice, ...json, ...times, verification_result, uncommitted: false });
    expect([(await verify()).cached, (await verify({ force: true })).cached]).toEqual([true, false]);
  });

  test('reads a ticket from Jira by its key', async () => {
    jira.addIssue('SHOP-1', { title: 'Coupons', criteria: CRITERIA });
    const result = await mcp.call('verify_change', { ...inBare, ticket: 'shop-1', base: 'main' });
    expect(result.verification_result.tickets[0].key).toBe('SHOP-1');
    expect(cited(result)[0]).toBe('Cart.normalise_coupon_code');
    expect(jira.writes).toEqual([]);
  });

  test.each([
    ['no repository', 'find_changed_symbols', {}, 'Set repository_id to one of'],
    ['an unknown repository', 'find_changed_symbols', { repository_id: temporaryFolder() }, 'is not a repository of'],
    ["another's file", 'find_document_symbols', { ...inOther, file_path: `${clean.dir}/cart.py` }, 'is outside'],
    ["another's commit", 'find_changed_symbols', { ...inOther, head: clean.head }, clean.head],
    ['a made-up cursor', 'find_document_symbols', { ...inOther, file_path: 'cart.py', cursor: '1' }, 'cursor'],
    ['no ticket', 'verify_change', inClean, 'No ticket is named'],
    ['two tickets', 'verify_change', { ...inClean, ticket: 'SHOP-1', ticket_text: TICKET }, 'Name one ticket'],
    ['an unknown ticket', 'verify_change', { ...inClean, ticket: 'SHOP-404' }, 'SHOP-404'],
    ['a ticket file outside', 'verify_change', { ...inOther, ticket_file: `${clean.dir}/ticket.md` }, 'is outside'],
    ['an unknown base', 'verify_change', { ...inClean, ticket_text: TICKET, base: 'no-such-ref' }, 'no-such-ref'],
  ])('a call with %s fails in words', async (_, tool, input, message) => {
    await expect(mcp.call(tool, input)).rejects.toThrow(new RegExp(`^isError: .*${message}.*$`));
  });
});
