import fc from 'fast-check';
import { carryOut } from '../../../src/analysis/policy/carry-out.ts';
import { mayHoldCommand, parseCommands } from '../../../src/analysis/policy/commands.ts';
import { NO_OVERRIDES } from '../../../src/domain/overrides.ts';

test('commands start a line, in any letter case, and a comment may hold several', () => {
  expect(parseCommands('Thanks!\r\n/Confirm 2 seen **live**\r\n\r\n/reverify')).toEqual([
    { verb: 'confirm', rest: '2 seen **live**' },
    { verb: 'reverify', rest: '' },
  ]);
});

test.each([
  'Try /reverify',
  '/reverifying',
  '`/reverify`',
  '`a\n/reverify\n`',
  '    /reverify',
  '~~~\n/reverify\n~~~',
  '> Quoted\n/reverify',
  '<!--\n/reverify\n-->',
  '<blockquote>\n\n/reverify\n\n</blockquote>',
])('%j holds no command', (body) => {
  expect(parseCommands(body)).toEqual([]);
});

test('no text is a command once it is quoted, and the quick test misses none', () => {
  const piece = fc.constantFrom(
    '/confirm 1',
    '/reverify',
    '\n',
    '\n\n',
    '```',
    '`',
    '> ',
    '- ',
    ' ',
    'text',
    '<pre>',
    '</pre>',
  );
  const holds = (pieces) => {
    const text = pieces.join('');
    expect(parseCommands(text.replace(/^/gm, '> '))).toEqual([]);
    expect(parseCommands(text).length === 0 || mayHoldCommand(text)).toBe(true);
  };
  fc.assert(fc.property(fc.array(piece, { maxLength: 12 }), holds), { seed: 1, numRuns: 300 });
});

describe('carrying one out', () => {
  const scene = {
    author: 'dana',
    enforce: true,
    headSha: 'a'.repeat(40),
    headSeenAt: '2026-01-01T10:00:00Z',
    criteria: ['one', 'two'],
    scope: 's',
    editedAt: null,
  };
  const speaker = { comment: 1, by: 'maya', at: '2026-01-01T11:00:00Z' };
  const later = '2026-01-01T12:00:00Z';
  const say = (text, changes, ledger = NO_OVERRIDES) =>
    carryOut(ledger, parseCommands(text)[0], speaker, { ...scene, ...changes });

  test.each(['/confirm 2', '/confirm #2', '/confirm 2: 3 testers saw it'])('%j binds to the criterion', (text) => {
    expect(say(text).ledger.rulings).toMatchObject([{ by: 'maya', verb: 'confirm', criterion: 'two' }]);
  });

  test.each([
    '/confirm',
    '/confirm 0',
    '/confirm 3',
    '/confirm two',
    '/confirm 1, 3',
    '/confirm 1.5',
    '/waive 1',
    '/pass',
  ])('%j is refused', (text) => expect(say(text).refusal).toContain('needs'));

  test('a number means the row that the last report showed', () => {
    const ledger = { ...NO_OVERRIDES, shown: { criteria: ['two', 'gone'], scope: 's' } };
    expect(say('/confirm 1', {}, ledger).ledger.rulings[0].criterion).toBe('two');
    expect(say('/confirm 2', {}, ledger).refusal).toContain('has changed');
  });

  test('a command does not reach a ticket that was edited, or a head that was pushed, after it', () => {
    expect(say('/confirm 1', { editedAt: later }).refusal).toContain('has changed');
    expect(say('/pass urgent', { headSeenAt: later }).refusal).toContain('repeat the command');
  });
});
