import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { traceAsPage } from '../../src/report/trace/page.ts';
import { cited, row, ticket, traceFullOf, traceOf, untraced } from '../report/trace/sample-trace.js';
import { launchBrowser } from '../support/browser.js';
import { removeRepositories, temporaryFolder } from '../support/git-repository.js';

const EXCERPT = 'return coupons.get(code.toLowerCase());';
const evidence = [cited('Cart.applyCoupon', `src/${'deep/'.repeat(30)}cart.ts`, [EXCERPT, 'x'.repeat(160)])];
const RELEASE = traceOf(
  [
    ticket('SHOP-1', 'Coupons', [row('Codes ignore case', 'evidenced', { evidence })]),
    ticket('SHOP-2', 'Vouchers', [row('A voucher is spent once', 'missing')]),
    ticket('SHOP-3', 'Points', [row('Points expire', 'missing')]),
    ticket('SHOP-4', '', [], { error: 'Jira has no SHOP-4.' }),
  ],
  { untraced: [untraced('Round the tax')] },
);

let browser;
// The first run on a machine installs the browser.
beforeAll(async () => {
  browser = await launchBrowser();
}, 600_000);
afterAll(async () => {
  await browser?.close();
  removeRepositories();
});

async function open(trace, options) {
  const file = join(temporaryFolder(), 'trace.html');
  writeFileSync(file, traceAsPage(trace));
  const page = await browser.newPage({ offline: true, ...options });
  const [requests, complaints] = [[], []];
  page.on('request', (request) => requests.push(request.url()));
  page.on('console', (message) => complaints.push(message.text()));
  page.on('pageerror', (error) => complaints.push(error.message));
  await page.goto(pathToFileURL(file).href);
  const keys = () => page.locator('details:visible .name strong').allTextContents();
  return { page, requests, complaints, keys };
}

test('the page is one file that charts the outcomes, and lists the worst first', async () => {
  const { page, requests, complaints, keys } = await open(RELEASE);
  expect(await keys()).toEqual(['SHOP-2', 'SHOP-3', 'SHOP-4', 'SHOP-1', 'a1b2c3d']);
  expect(await page.locator('.chart th').allTextContents()).toEqual(['Gaps', 'Could not be read', 'Delivered']);
  const widths = await page.locator('.chart rect').evaluateAll((bars) => bars.map((bar) => bar.getBBox().width));
  expect(widths[0] / widths[2]).toBeCloseTo(2);
  expect(requests).toHaveLength(1);
  expect(complaints).toEqual([]);
});

test('search, filters and rows work by keyboard alone', async () => {
  const { page, keys } = await open(RELEASE);
  const press = async (...names) => {
    for (const name of names) await page.keyboard.press(name);
  };
  await press('Tab');
  await page.keyboard.type('APPLYCOUPON dana');
  expect(await keys()).toEqual(['SHOP-1']);
  expect(await page.getByRole('status').textContent()).toBe('Showing 1 of 5 rows.');
  await press('ControlOrMeta+A', 'Delete', 'Tab', 'Tab', 'Space');
  expect(await keys()).toEqual(['SHOP-2', 'SHOP-3']);
  await press('Space', 'Tab', 'Tab', 'Enter');
  expect(await keys()).toEqual(['SHOP-1']);
  expect(await page.getByText(EXCERPT).isVisible()).toBe(false);
  await press('Tab', 'Tab', 'Enter', 'Tab');
  expect(await page.getByText(EXCERPT).isVisible()).toBe(true);
  expect(await page.locator(':focus').getAttribute('href')).toMatch(/\/blob\/2{40}\/src\/.*cart\.ts#L3-L5$/);
});

test('on a phone nothing scrolls sideways, even with every row open', async () => {
  const { page } = await open(RELEASE, { viewport: { width: 320, height: 640 } });
  await page.getByRole('button', { name: 'Open all' }).click();
  expect(await page.locator('details[open]').count()).toBe(5);
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(320);
});

test('in print every row is open and the controls are gone, even where scripts are blocked', async () => {
  const { page } = await open(RELEASE, { javaScriptEnabled: false });
  const closedHeight = (await page.locator('details').nth(3).boundingBox()).height;
  expect(await page.getByRole('searchbox').count()).toBe(0);
  await page.emulateMedia({ media: 'print' });
  expect((await page.locator('details').nth(3).boundingBox()).height).toBeGreaterThan(3 * closedHeight);
});

test('text from tickets, code and people stays text, and the policy lets no other script run', async () => {
  const text = `javascript:"'></title></script><img src=x onerror=console.log(1)><script>console.log(2)</script>`;
  const { page, requests, complaints } = await open(traceFullOf(`${text}\u202E`));
  expect(await page.locator('h1').textContent()).toBe(`${text}: ${text} to v1.1`);
  expect(await page.locator('img, a:not([href^="https://"])').count()).toBe(0);
  expect([requests.length, await page.locator('script').count(), complaints]).toEqual([1, 1, []]);
  await expect(page.addScriptTag({ content: 'document.title = "ran"' })).rejects.toThrow(/Content Security Policy/);
});
