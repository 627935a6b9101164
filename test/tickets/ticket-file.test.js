import { decodeText } from '../../src/domain/decode-text.ts';
import { InputError } from '../../src/domain/errors.ts';
import { ticketFromFile } from '../../src/tickets/read.ts';
import { casesOf, fileText } from './cases.js';

const utf16 = (text) => Buffer.from(`\uFEFF${text}`, 'utf16le');

test.each([
  ['a BOM', (text) => Buffer.from(`\uFEFF${text}`)],
  ['CRLF', (text) => Buffer.from(text.replace(/\r?\n/g, '\r\n'))],
  ['UTF-16', utf16],
  ['big-endian UTF-16', (text) => utf16(text).swap16()],
])('a file saved with %s reads the same as a clean one', (_, save) => {
  for (const one of casesOf('criteria').filter((_, index) => index % 4 === 0))
    expect(ticketFromFile(one.file, decodeText(save(fileText(one)), one.file))).toEqual(
      ticketFromFile(one.file, fileText(one)),
    );
});

test.each([
  ['a heading', '# Renew loans\n\nAC:\n- It renews'],
  ['the first line', '\n\nRenew loans\nAC:\n- It renews'],
  ['front matter', "---\nid: 4\ntitle: 'Renew loans'\n---\n## AC\n- It renews"],
  ['front matter with a slip', '---\nowner: @desk\nalias: *a\ntitle: >-\n  Renew\n  loans\n---\n## AC\n- It renews'],
  ['a file that is fenced as a whole', '```markdown\n# Renew loans\n## AC\n- It renews\n```\n'],
  ['a file that is indented as a whole', '    # Renew loans\n\n    ## AC\n    - It renews\n'],
  [
    'a web page',
    '<!DOCTYPE html>\n<html><head><title>Wiki</title></head>\n<body><h1>Renew loans</h1><h2>AC</h2><ul><li>It renews</ul></body></html>',
  ],
  ["a mail's subject", 'From: desk@example.com\nSubject: Renew loans\n\nAC:\n- It renews'],
  ['wiki markup', 'h1. Renew loans\nh2. AC\n# It renews'],
  [
    'a search reply',
    JSON.stringify({ issues: [{ fields: { summary: 'Renew loans', description: 'AC: It renews' } }] }),
  ],
])('the title may come from %s', (_, text) => {
  expect(ticketFromFile('dir/t.txt', text)).toMatchObject({
    key: 't.txt',
    source: 'file',
    title: 'Renew loans',
    asks: [{ text: 'It renews', origin: 'stated' }],
  });
});

test.each([
  [' \n', 'is empty'],
  ['{\\rtf1\\ansi Loans}', 'Rich Text Format'],
  ['{\n"key": "LIB-1",\n}', 'not valid JSON at line 3'],
  ['{"errorMessages": ["Issue does not exist"]}', 'neither a Jira issue'],
  ['{"issues": []}', 'holds 0 issues'],
  ['{"title": "Loans", "body": 4}', 'body is not text'],
])('%j is refused, and does not read as a ticket without criteria', (text, words) => {
  const read = () => ticketFromFile('t.json', text);
  expect(read).toThrow(InputError);
  expect(read).toThrow(words);
});

test('an unquoted title with a colon is kept as typed', () => {
  expect(ticketFromFile('t.md', '---\ntitle: Loans: renew online\nid: 4\n---\nText').title).toBe('Loans: renew online');
});
