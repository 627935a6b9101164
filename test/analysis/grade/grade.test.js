import { gradeTicket } from '../../../src/analysis/grade/grade.ts';
import { ticketFromFile } from '../../../src/tickets/read.ts';
import { casesOf } from '../../tickets/cases.js';

const grade = (text) => gradeTicket(ticketFromFile('ticket.md', text));
const gradeList = (...items) =>
  grade(`# Loans\n## Acceptance criteria\n${items.map((item) => `- ${item}\n`).join('')}`);
const WORDING = ['vague', 'unmeasurable', 'open-ended'];

test.each(casesOf('quality'))('$id: $defect is found in place, and its repair earns 100', (pair) => {
  const worse = grade(pair.worse);
  const rules = WORDING.includes(pair.defect) ? WORDING : [pair.defect];
  expect(worse.issues.filter(({ rule }) => rules.includes(rule))).toMatchObject([{ criterion: pair.criterion }]);
  expect(worse.quality_score).toBeLessThan(100);
  expect(worse.recommendations).toHaveLength(worse.issues.length);
  expect(grade(pair.better)).toMatchObject({ quality_score: 100, issues: [], recommendations: [] });
});

test('each repair clears its own finding and raises the score, up to 100', () => {
  const repairs = [
    ['vague', 'The page is user-friendly', 'The page has a Renew button'],
    ['unmeasurable', 'The page loads fast', 'The page loads within 300 ms'],
    ['open-ended', 'It lists books, discs, etc.', 'It lists books and discs'],
    ['placeholder', 'A fine is TBD', 'A fine is 20 cents'],
    ['compound', 'Renewing moves the date, clears the fine and mails the member', 'Renewing moves the date'],
    ['duplicate', 'It lists books, discs, etc.', 'It lists the branch'],
  ];
  const items = repairs.map(([, faulty]) => faulty);
  let last = gradeList(...items);
  for (const [index, [rule, , repaired]] of [...repairs.entries()].reverse()) {
    expect(last.issues).toContainEqual(expect.objectContaining({ rule, criterion: index + 1 }));
    items[index] = repaired;
    const next = gradeList(...items);
    expect(next.issues.map(({ criterion }) => criterion)).not.toContain(index + 1);
    expect(next.quality_score).toBeGreaterThan(last.quality_score);
    last = next;
  }
  expect(last.quality_score).toBe(100);
});

test('the repair of an unfilled item does not point at the criterion that moved up into its place', () => {
  expect(gradeList('TBD', 'The page is fast').recommendations).toEqual([
    'Replace "TBD", item 1 of the list, with an outcome, or delete it.',
    expect.stringMatching(/^Criterion 1: Replace "fast"/),
  ]);
});

test('the example in the advice on failure cases clears that finding', () => {
  const upload = 'A member can upload a photo';
  const [, example] = /"(.+)"/.exec(gradeList(upload).recommendations[0]);
  expect(gradeList(upload, example).issues).toEqual([]);
});

test.each([
  'The banner says "Fast and easy to use, etc."',
  '`quickly` is a reserved word',
  'A bad path fails fast',
  'A reasonable limit (100 rows) applies',
  'A job can be defined, and is free to be defined as a source',
  'The TODO list shows open items',
  'The row shows the title, the author and the due date',
  'The bar has an export button, a print button and a share link',
  'The dialog closes and the list is refreshed',
  'Given a loan, when it ends, then a slip is printed and the copy is freed and the fine is set',
  'A name with a sign (e.g. a dot, a dash, etc.) is kept',
  'The most recent loan comes first',
  'The file is readable only by its owner',
  'The route /loans/<id> returns the loan',
])('%j has no finding', (text) => {
  expect(gradeList(text).issues).toEqual([]);
});

test.each([
  ['Staff can delete a review', 'Members cannot delete a review'],
  ['Add the flag to the create command', 'Add the flag to the edit command'],
  ['CSV converts to JSON', 'JSON converts to CSV'],
  ['The button is shown when the loan is open', 'The button is hidden when the loan is closed'],
  ['The button is shown', 'The button is hidden for overdue loans'],
  ['A fine under 5 EUR is waived', 'A fine over 5 EUR is charged'],
  ['A reminder goes out 3 days before', 'A reminder goes out 1 day before'],
  ['Only staff can delete a review', 'Members cannot delete a review'],
  ['Files of up to 10 MB are accepted', 'Files over 10 MB are rejected'],
  ['The list can be sorted by title', 'The list can be sorted by author'],
  ['The PIN is never shown', 'The card number is shown'],
])('%j and %j neither repeat nor contradict each other', (first, second) => {
  expect(gradeList(first, second).issues.filter(({ criterion }) => criterion !== null)).toEqual([]);
});

test('the worst criteria still beat none, and the same text gets the same grade', () => {
  const poor = () => gradeList('TBD later', 'It is fast', 'It is fast', 'It looks good, etc.');
  expect(poor().quality_score).toBeGreaterThan(grade('# Loans\n\nMembers phone us.').quality_score);
  expect(poor()).toEqual(poor());
});

test("a bug's expected result is enough, and a sub-task is not graded on its parent's words", () => {
  expect(grade('# Crash\n\nExpected: the list opens').issues).toEqual([]);
  const subtask = { ...ticketFromFile('t.md', 'Loans'), asks: [{ text: 'It is fast', code: [], origin: 'parent' }] };
  expect(gradeTicket(subtask)).toMatchObject({ issues: [], confidence: 0.5 });
});

test('confidence is lower in a language whose words the rules hardly know', () => {
  expect(gradeList('貸出は二回まで延長できる').confidence).toBeLessThan(gradeList('The loan is renewed').confidence);
});
