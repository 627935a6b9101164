import { useGatheredChanges } from '../code/support.js';
import { judge } from '../support.js';

const indented = (lines, indent) => lines.map((line) => `${indent}${line}\n`).join('');

/** For each language, a file with one function that exists already, and room for code above it. */
const SOURCES = {
  ts: (above, body) =>
    `${above}\nexport function redeem(coupon, member) {\n${indented(body, '  ')}  save(coupon);\n}\n`,
  py: (above, body) => `${above}\ndef redeem(coupon, member):\n${indented(body, '    ')}    save(coupon)\n`,
  go: (above, body) =>
    `package shop\n${above}\nfunc Redeem(coupon Coupon) {\n${indented(body, '\t')}\tsave(coupon)\n}\n`,
  java: (above, body) =>
    `class Shop {\n${above}\n  public void redeem(Coupon coupon) {\n${indented(body, '    ')}    save(coupon);\n  }\n}\n`,
};

/**
 * Declares a test for each row of `[criterion, language, code, expected]`. The code goes into the function, but for
 * what stands before a blank line. `expected` is a part of the row, written as "status (flaw or strength): reason".
 */
export function testDeliveries(rows) {
  const gathered = useGatheredChanges();
  test.each(rows)('"%s" in %s with %j gives "%s"', async (criterion, language, code, expected) => {
    const [body, above = ''] = code.split('\n\n').reverse();
    const path = `src/shop.${language}`;
    const source = SOURCES[language];
    const change = await gathered({ [path]: source('', []) }, { [path]: source(above, body.split('\n')) });
    const [{ status, flaw, strength, reason }] = judge({ title: 'Redeem coupons', criteria: [criterion] }, change).rows;
    expect(`${status} (${flaw?.kind ?? strength}): ${reason}`).toContain(expected);
  });
}
