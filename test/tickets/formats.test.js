import fc from 'fast-check';
import { ticketFromGitHubIssue, ticketFromJiraIssue } from '../../src/tickets/read.ts';

const word = fc.constantFrom(...'loan fine e-mail 14 café 貸出 due_date --dry-run v2.1 50% (desk) a/b it’s'.split(' '));
const marked = fc.record({
  text: fc.constantFrom('renew', 'max_loans', 'two words'),
  mark: fc.constantFrom('strong', 'em', 'code', 'strike', 'link'),
});
const runs = fc
  .array(
    fc.oneof(
      word.map((text) => ({ text })),
      marked,
    ),
    { minLength: 1, maxLength: 6 },
  )
  .map((rest) => [{ text: 'The desk can see' }, ...rest]);
const item = fc.record({ runs, struck: fc.boolean(), details: fc.array(runs, { maxLength: 2 }) });
const section = (titles) =>
  fc.record({
    title: fc.constantFrom(...titles),
    numbered: fc.boolean(),
    items: fc.array(item, { minLength: 1, maxLength: 4 }),
  });
const other = fc.array(section(['Background', 'Out of scope', 'Notes']), { maxLength: 1 });
const ticket = fc.record({
  bold: fc.boolean(),
  sections: fc
    .tuple(other, section(['Acceptance criteria', 'Definition of Done', 'Critères d’acceptation', '验收标准']), other)
    .map(([before, criteria, after]) => [...before, { ...criteria, counts: true }, ...after]),
});

const URL = 'https://example.com/a';
const shown = ({ runs, struck }) => (struck ? [{ text: runs[0].text, mark: 'strike' }] : runs);

function markup({ bold, sections }, { marks, heading, bullets }) {
  const inline = (list) => list.map(({ text, mark }) => (mark ? marks[mark].replace('$', text) : text)).join(' ');
  const blocks = sections.map(({ title, numbered, items }) => {
    const [top, nested] = bullets(numbered);
    const lines = items.flatMap((one) => [
      top + inline(shown(one)),
      ...one.details.map((list) => nested + inline(list)),
    ]);
    return `${bold ? marks.strong.replace('$', title) : heading + title}\n\n${lines.join('\n')}`;
  });
  return blocks.join('\n\n');
}

const MARKDOWN = {
  marks: { strong: '**$**', em: '_$_', code: '`$`', strike: '~~$~~', link: `[$](${URL})` },
  heading: '## ',
  bullets: (numbered) => [numbered ? '1. ' : '- ', '   - '],
};
const WIKI = {
  marks: { strong: '*$*', em: '_$_', code: '{{$}}', strike: '-$-', link: `[$|${URL}]` },
  heading: 'h2. ',
  bullets: (numbered) => (numbered ? ['# ', '#* '] : ['* ', '** ']),
};

function adf({ bold, sections }) {
  const node = (type, ...content) => ({ type, content });
  const text = ({ text, mark }) => ({ type: 'text', text, marks: mark ? [{ type: mark }] : [] });
  const paragraph = (list) => node('paragraph', ...list.flatMap((run) => [text({ text: ' ' }), text(run)]).slice(1));
  const details = (lists) => node('bulletList', ...lists.map((list) => node('listItem', paragraph(list))));
  const content = sections.flatMap(({ title, numbered, items }) => [
    bold
      ? paragraph([{ text: title, mark: 'strong' }])
      : { ...node('heading', text({ text: title })), attrs: { level: 2 } },
    node(
      numbered ? 'orderedList' : 'bulletList',
      ...items.map((one) => node('listItem', paragraph(shown(one)), details(one.details))),
    ),
  ]);
  return { type: 'doc', version: 1, content };
}

const fromJira = (description) => ticketFromJiraIssue({ key: 'LIB-1', fields: { summary: 'Loans', description } });
const fromGitHub = (body) => ticketFromGitHubIssue({ number: 1, title: 'Loans', body }, { repository: 'a/b' });

test('one ticket gives the same criteria as ADF, wiki markup and Markdown', () => {
  fc.assert(
    fc.property(ticket, (one) => {
      const { asks } = fromJira(adf(one));
      const kept = one.sections.find(({ counts }) => counts).items.filter(({ struck }) => !struck);
      expect(asks.filter(({ origin }) => origin === 'stated')).toHaveLength(kept.length);
      expect(fromJira(markup(one, WIKI)).asks).toEqual(asks);
      expect(fromGitHub(markup(one, MARKDOWN)).asks).toEqual(asks);
    }),
    { seed: 3, numRuns: 100 },
  );
});

test('any jumble of markup reads as criteria of one line each', () => {
  const piece = fc.constantFrom(
    ...'*_-~`[]()|>#{}\\:\t\u0001\u0011',
    ...[
      '\n',
      '\n',
      '\n\n',
      ' ',
      '  ',
      '- ',
      '1. ',
      'word',
      'AC:',
      'Given ',
      'then ',
      '```',
      '{code}',
      '{panel}',
      '{quote}',
    ],
    ...['<details>', '</details>', '<li>', '</li>', '<br>', '<!--', '-->', 'h2. ', '## Acceptance criteria\n'],
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 40, size: 'max' }), (pieces) => {
      const text = `Acceptance criteria:\n${pieces.join('')}`;
      for (const { asks } of [fromJira(text), fromGitHub(text)])
        for (const ask of asks) expect(ask.text).toMatch(/^[^\s\p{Cc}](?:\P{Cc}*[^\s\p{Cc}])?$/u);
    }),
    { seed: 3, numRuns: 200 },
  );
});

test('ADF of any shape is read without a crash', () => {
  const { node } = fc.letrec((tie) => ({
    node: fc.record({
      type: fc.constantFrom(
        ...'text paragraph heading bulletList taskItem table tableRow panel date mention x'.split(' '),
      ),
      text: fc.jsonValue({ maxDepth: 1 }),
      attrs: fc.jsonValue({ maxDepth: 1 }),
      marks: fc.jsonValue({ maxDepth: 1 }),
      content: fc.oneof({ maxDepth: 4 }, fc.jsonValue({ maxDepth: 1 }), fc.array(tie('node'), { maxLength: 3 })),
    }),
  }));
  fc.assert(
    fc.property(node, (description) => expect(fromJira(description).asks.length).toBeGreaterThan(0)),
    { seed: 3, numRuns: 300 },
  );
});
