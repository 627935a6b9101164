// One small shop, one ticket, and the files that deliver each of its criteria.
// The criteria share no words, so that these tests are about the service and not about close calls in matching.

export const CRITERIA = [
  '`Cart.applyCoupon` converts coupon codes to lower case',
  '`GiftLedger.redeemVoucher` throws an error for a voucher that is already spent',
  'The README explains how members earn loyalty points',
  'QA signs off on staging',
];

const cart = (more = '') => `export class Cart {
  items: number[] = [];

  total(): number {
    return this.items.reduce((sum, price) => sum + price, 0);
  }
${more}}
`;

export const BASE = { 'README.md': '# Shop\n\nA small web shop.\n', 'src/cart.ts': cart() };

/** By the criterion that each delivers. */
export const DELIVERS = {
  1: {
    'src/cart.ts': cart(`
  applyCoupon(code: string, coupons: Map<string, number>): number {
    const discount = coupons.get(code.trim().toLowerCase()) ?? 0;
    return this.total() - discount;
  }
`),
  },
  2: {
    'src/ledger.ts': `export class GiftLedger {
  private spent = new Set<string>();

  redeemVoucher(voucher: string): void {
    if (this.spent.has(voucher)) throw new Error('This voucher is already spent');
    this.spent.add(voucher);
  }
}
`,
  },
  3: { 'README.md': `${BASE['README.md']}\n## Loyalty points\n\nMembers earn loyalty points on every order.\n` },
};

export const UNRELATED = {
  'src/tax.ts': 'export function roundTax(cents: number): number {\n  return Math.round(cents);\n}\n',
};

export const delivering = (...numbers) => Object.assign({}, ...numbers.map((number) => DELIVERS[number]));

let shops = 0;

/**
 * A new repository with a new Jira ticket, so that tests can share a world. `dana` writes the pull requests;
 * she and `maya` have write permission. `settings` is the text of `.github/pr-agent.yml`.
 */
export function openShop(world, { settings, ticket, files, name, key, ...options } = {}) {
  const number = ++shops;
  const ticketKey = key ?? `SHOP-${number}`;
  const repo = world.github.createRepository(name ?? `acme/shop-${number}`, {
    files: { ...BASE, ...files, ...(settings && { '.github/pr-agent.yml': settings }) },
    collaborators: { dana: 'write', maya: 'write', rita: 'read' },
    ...options,
  });
  world.jira.addIssue(ticketKey, { title: 'Coupons at checkout', criteria: CRITERIA, ...ticket });
  return {
    repo,
    key: ticketKey,
    openPull: (spec) => repo.openPull({ title: `${ticketKey} Add coupons`, files: DELIVERS[1], ...spec }),
  };
}
