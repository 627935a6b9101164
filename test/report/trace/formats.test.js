import { parse } from 'csv-parse/sync';
import MarkdownIt from 'markdown-it';
import { createScreen } from '../../../src/report/screen.ts';
import { traceAsCsv } from '../../../src/report/trace/csv.ts';
import { traceAsMarkdown } from '../../../src/report/trace/markdown.ts';
import { traceAsText } from '../../../src/report/trace/terminal.ts';
import { row, ticket, traceFullOf, traceOf, untraced } from './sample-trace.js';

const linesOf = (trace) => parse(traceAsCsv(trace), { bom: true, columns: true });

test('the CSV has a line for each criterion, unread ticket, commit without a ticket and notice', () => {
  const tickets = [
    ticket('SHOP-1', 'Coupons, "new"', [row('Größe', 'evidenced'), row('Two', 'missing', { number: 2 })]),
    ticket('SHOP-2', '', [], { error: 'It is gone.' }),
  ];
  expect(linesOf(traceOf(tickets, { untraced: [untraced('Tidy')], notices: ['Mind this.'] }))).toMatchObject([
    { kind: 'criterion', title: 'Coupons, "new"', outcome: 'gaps', criterion: 'Größe', status: 'evidenced' },
    { kind: 'criterion', number: '2', status: 'missing', pull_requests: '#7', authors: 'Dana' },
    { kind: 'ticket', ticket: 'SHOP-2', outcome: 'unreadable', note: 'It is gone.' },
    { kind: 'untraced', title: 'Tidy' },
    { kind: 'notice', note: 'Mind this.' },
  ]);
});

test.each(['=1+1', '+1+1', '-1+1', '@SUM(A1)', '\t=1+1', ' =1+1', '\n=1+1', '1.10', '3/4', '12e3', 'DEC-12'])(
  'in the CSV, %j stays text',
  (text) => {
    const lines = linesOf(traceFullOf(text));
    expect(lines[0].criterion).toBe(`'${text.trim()}`);
    expect(lines.flatMap(Object.values).filter((cell) => /^\s*[-+=@]/.test(cell))).toEqual([]);
  },
);

test('a semicolon starts no formula where it is the separator', () => {
  expect(traceAsCsv(traceFullOf('a;=1+1'))).not.toContain(';=');
});

test('in Markdown, text makes no markup and breaks no table', () => {
  const markdown = traceAsMarkdown(traceFullOf('<img src=x> | [a](javascript:b)\n# **c** @dana'));
  const page = new MarkdownIt({ html: true }).render(markdown);
  expect(page).not.toMatch(/<img|href="javascript|<strong>c/);
  expect(page.match(/<h1>/g)).toHaveLength(1);
  expect(page.match(/<td>/g)).toHaveLength(2 * 3 + 5);
});

test('on a terminal, text cannot move the cursor or change the colours', () => {
  const text = traceAsText(traceFullOf('red\u001B[31m\u202Ealert'), createScreen(100, false));
  expect(text).toContain('red[31malert');
  expect(text).not.toContain('\u001B');
  expect(text).not.toContain('\u202E');
});
