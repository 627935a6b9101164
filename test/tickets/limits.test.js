import { gradeTicket } from '../../src/analysis/grade/grade.ts';
import { InputError } from '../../src/domain/errors.ts';
import { LIMITS } from '../../src/tickets/limits.ts';
import { ticketFromFile, ticketFromJiraIssue } from '../../src/tickets/read.ts';
import { linksIn } from './linking.js';

const markdown = (body) => ticketFromFile('t.md', `# Loans\n${body}`);
const jira = (description) => ticketFromJiraIssue({ key: 'LIB-1', fields: { summary: 'Loans', description } });
const list = (count) => `## AC\n${Array.from({ length: count }, (_, n) => `- Shelf s${n} is listed\n`).join('')}`;
const deepAdf = (depth) =>
  Array.from({ length: depth }).reduce((inner) => ({ type: 'blockquote', content: [inner] }), { type: 'paragraph' });

test.each([
  ['long Markdown', () => markdown('a'.repeat(LIMITS.characters)), '200,000 characters'],
  ['long wiki markup', () => jira('a'.repeat(LIMITS.characters + 1)), '200,000 characters'],
  ['long ADF', () => jira({ content: [{ type: 'text', text: 'a'.repeat(LIMITS.characters + 1) }] }), 'characters'],
  ['many lines', () => jira('a\n'.repeat(LIMITS.lines)), '5,000 lines'],
  ['many nodes', () => jira({ content: Array(LIMITS.nodes).fill({ type: 'rule' }) }), '100,000 formatted pieces'],
  ['deep quotes', () => markdown(`${'>'.repeat(50_000)} a`), '40 levels'],
  ['deep lists', () => markdown(`${'- '.repeat(50_000)}a`), '40 levels'],
  ['deep folds', () => markdown(`${'<details>'.repeat(100)}</details>`), '40 levels'],
  ['deep wiki lists', () => jira(`${'*'.repeat(41)} a`), '40 levels'],
  ['deep wiki panels', () => jira('{panel:title=a}'.repeat(41)), '40 levels'],
  ['deep ADF', () => jira(deepAdf(50_000)), '40 levels'],
  ['many criteria', () => markdown(list(LIMITS.criteria + 1)), '200 criteria'],
])('%s is refused with the ticket, the limit and the fix', (_, read, limit) => {
  expect(read).toThrow(InputError);
  expect(read).toThrow(new RegExp(`^Cannot read (t.md|LIB-1)\\. .*${limit}.*\\. [A-Z].*\\.$`));
});

test('a ticket at the limit of criteria is read whole', () => {
  expect(markdown(list(LIMITS.criteria)).asks).toHaveLength(LIMITS.criteria);
});

test('a pasted log keeps its signs, and the criteria after it are read', () => {
  const log = '[INFO] a_b * [c]\n'.repeat(400);
  const ticket = markdown(`${log}${'- '.repeat(60)}\n## AC\n- **Bold** \`code\``);
  expect(ticket.description).toContain(log);
  expect(ticket.asks).toEqual([{ text: 'Bold code', code: ['code'], origin: 'stated' }]);
});

// Nothing is timed: a pattern that blows up on this much text runs into the test's own time limit.
test.each([']', '*a', 'a_ ', '[a](', '```a', '<a ', '{{', '((a', ' ', 'a, ', 'when ', 'LIB-1 ', 'a-'])(
  'a long run of %j is read, graded and searched for links',
  (unit) => {
    const run = `a ${unit.repeat(60_000 / unit.length)}a`;
    for (const ticket of [markdown(`## AC\n- ${run}`), jira(`h2. AC\n* ${run}`)])
      expect(gradeTicket(ticket).criteria).toHaveLength(1);
    const pull = { repository: 'a/b', title: `LIB-1 ${run}`, body: run, branch: run, messages: [run] };
    expect(linksIn(pull)).toHaveLength(1);
  },
);

test.each([
  ['a very wide table', `|${'a|'.repeat(20_000)}\n|${'-|'.repeat(20_000)}\n|${'1|'.repeat(20_000)}`],
  ['thousands of code spans', Array.from({ length: 9000 }, (_, n) => `A \`c${n}\` is new.`).join(' ')],
])('the criteria after %s are read', (_, filler) => {
  expect(markdown(`${filler}\n\n${list(2)}`).asks).toHaveLength(2);
});

test('a duplicate is found at the far end of the longest list', () => {
  const { issues } = gradeTicket(markdown(`${list(LIMITS.criteria - 1)}- Shelf s0 is displayed`));
  expect(issues).toContainEqual({ rule: 'duplicate', criterion: 200, message: 'It says the same as criterion 1.' });
});
