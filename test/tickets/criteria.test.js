import { askFromMarkdown, ticketFromFile, ticketFromJiraIssue } from '../../src/tickets/read.ts';
import { casesOf, fileText } from './cases.js';

const read = (markdown) => ticketFromFile('ticket.md', `# Renew loans\n\n${markdown}`);
const texts = ({ asks }) => asks.map(({ text }) => text);

test.each(casesOf('criteria'))('$id: $trap', (one) => {
  const { asks } = ticketFromFile(one.file, fileText(one));
  const written = asks.filter(({ origin }) => origin !== 'inferred').map(({ text }) => text.toLowerCase());
  expect(written).toHaveLength(one.expect.length);
  for (const [index, parts] of one.expect.entries()) for (const part of parts) expect(written[index]).toContain(part);
});

test('a criterion is plain text, and remembers what was code', () => {
  expect(read('## AC\n- [x] **Call** `renew()` from [the app](https://example.com), not `__init__`').asks).toEqual([
    { text: 'Call renew() from the app, not __init__', code: ['renew()', '__init__'], origin: 'stated' },
  ]);
});

test('globs, dunders and generics are not taken for markup', () => {
  const text = 'Reads src/*.ts, docs/*.md and __init__ into a List<Loan> under /loans/<id>';
  expect(texts(read(`## AC\n- ${text}`))).toEqual([text]);
  expect(texts(ticketFromJiraIssue({ key: 'LIB-1', fields: { description: `h2. AC\n* ${text}` } }))).toEqual([text]);
});

test('terminal escapes and direction overrides do not survive', () => {
  expect(texts(read('## AC\n- Shows \u001b[31mred\u0007 and \u202Eback\u0011'))).toEqual(['Shows red and back']);
});

test("a line of a repository's Definition of Done reads like a criterion", () => {
  expect(askFromMarkdown('- [ ] `CHANGELOG.md` is updated', 'repository')).toEqual({
    text: 'CHANGELOG.md is updated',
    code: ['CHANGELOG.md'],
    origin: 'repository',
  });
});

describe('a ticket in prose', () => {
  test('asks for its title, its wishes and its list, all marked as inferred', () => {
    const ticket = read(
      'Members phone us. The page should offer a renew button. Why not?\n\n- Add a `renewals` column\n- Mail the new date',
    );
    expect(texts(ticket)).toEqual([
      'Renew loans',
      'The page should offer a renew button.',
      'Add a renewals column',
      'Mail the new date',
    ]);
    expect(new Set(ticket.asks.map(({ origin }) => origin))).toEqual(new Set(['inferred']));
  });

  test('asks for the wish of a user story, without its role and purpose', () => {
    expect(texts(read('As a member I want to renew a loan online so that I need not phone.'))[1]).toBe(
      'Renew a loan online',
    );
  });

  test('does not ask for steps, logs or what is out of scope', () => {
    const body =
      '1. Open the loans page\n2. Click on the first row\n\n[ERROR] must not be null\n\n## Out of scope\n- Add fines by card';
    expect(texts(read(body))).toEqual(['Renew loans']);
  });

  test('has at most six asks', () => {
    expect(read(Array.from({ length: 20 }, (_, n) => `- Add the column c${n}`).join('\n')).asks).toHaveLength(6);
  });
});
