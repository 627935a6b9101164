import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { InputError } from '../../../src/domain/errors.ts';
import { readTicketFile } from '../../../src/tickets/read.ts';
import { LAYOUTS } from '../../../src/tickets/specs/layouts.ts';
import { readSpec } from '../../../src/tickets/specs/read-spec.ts';

const cases = readFileSync(new URL('../../data/specs.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

test.each(cases)('$id: $trap', async (one) => {
  const { asks } = await readTicketFile(one.file, one.content);
  expect(asks).toHaveLength(one.expect.length);
  for (const [index, parts] of one.expect.entries())
    for (const part of parts) expect(asks[index].text.toLowerCase()).toContain(part);
});

const word = fc.constantFrom(...'loan fine e-mail 14 café 貸出 due_date 50% (desk) a/b it’s'.split(' '));
const sentence = fc.array(word, { maxLength: 5 }).map((words) => ['the desk sees a', ...words, 'today'].join(' '));
const groups = fc.array(fc.array(sentence, { minLength: 1, maxLength: 3 }), { minLength: 1, maxLength: 3 });
const each = (list, write) => list.map((item, index) => write(item, index + 1)).join('\n');

// For each layout: its file, how it writes groups of criteria, and the id of item `i` of group `g`, the `n`th in all.
const WRITERS = {
  'Spec Kit': [
    'spec.md',
    (all) =>
      `# Feature Specification: Loans\n${each(all, (texts, g) => `### User Story ${g} - Desk\n\n**Acceptance Scenarios**:\n\n${each(texts, (text, i) => `${i}. **Given** x, **When** y, **Then** ${text}`)}\n\n---\n`)}\n## Success Criteria\n- **SC-001**: Calls fall by half`,
    (g, i) => `US${g}-${i}`,
  ],
  Kiro: [
    'requirements.md',
    (all) =>
      `# Requirements Document\n${each(all, (texts, g) => `### Requirement ${g}\n**User Story:** As a clerk, I want it\n#### Acceptance Criteria\n${each(texts, (text, i) => `${i}. WHEN asked THEN ${text}`)}`)}`,
    (g, i) => `${g}.${i}`,
  ],
  OpenSpec: [
    'spec.md',
    (all) =>
      `## ADDED Requirements\n${each(all, (texts, g) => `### Requirement: R${g}\nIt SHALL work.\n${each(texts, (text, i) => `#### Scenario: S${i}\n- **THEN** ${text}`)}`)}`,
    (g, i) => `R${g} / S${i}`,
  ],
  'Backlog.md': [
    'task-1 - Show-tasks.md',
    (all) =>
      `---\nid: TASK-1\nstatus: To Do\n---\n## Acceptance Criteria\n${each(all.flat(), (text, n) => `- [ ] #${n} ${text}`)}\n## Plan\n1. Build it`,
    (_, __, n) => `#${n}`,
  ],
  BMAD: [
    '1.2.loans.story.md',
    (all) =>
      `# Story 1.2: Loans\n## Acceptance Criteria\n${each(all.flat(), (text, n) => `### AC${n}: Desk\n${text}`)}\n## QA Results\n### AC1: Desk\nPassed`,
    (_, __, n) => `AC${n}`,
  ],
  Gherkin: [
    'loans.feature',
    (all) =>
      `Feature: Loans\n${each(all, (texts, g) => `Rule: R${g}\n${each(texts, (text, i) => `Scenario: S${g}${i}\nThen ${text}`)}`)}`,
    (g, i) => `S${g}${i}`,
  ],
};

test.each(Object.entries(WRITERS))(
  'any %s spec gives its criteria in order, with their ids',
  (_, [file, write, idOf]) =>
    fc.assert(
      fc.asyncProperty(groups, fc.constantFrom('\n', '\r\n'), async (all, lineEnd) => {
        const { asks } = await readTicketFile(file, write(all).replaceAll('\n', lineEnd));
        let n = 0;
        const expected = all.flatMap((texts, g) =>
          texts.map((text, i) => ({ ref: idOf(g + 1, i + 1, ++n), text: expect.stringContaining(text) })),
        );
        expect(asks).toMatchObject(expected);
      }),
      { seed: 5, numRuns: 25 },
    ),
);

test('any jumble of the layouts’ lines is read or refused, by every layout', () => {
  const line = fc.constantFrom(...cases.flatMap(({ content }) => content.split('\n')));
  return fc.assert(
    fc.asyncProperty(fc.array(line, { maxLength: 30, size: 'max' }), async (lines) => {
      const files = ['spec.md', 'tasks.md'].map((path) => ({ path, text: lines.join('\n') }));
      for (const layout of LAYOUTS) {
        const read = await readSpec(layout, 'loans', files).catch((error) => error);
        if (read instanceof Error) expect(read).toBeInstanceOf(InputError);
        else for (const { text } of read.ticket.asks) expect(text).toMatch(/^\S(?:.*\S)?$/);
      }
    }),
    { seed: 5, numRuns: 40 },
  );
});

const refsOf = async (file, text) => (await readTicketFile(file, text)).asks.map(({ ref }) => ref);

test('a struck-out requirement does not count, and the others keep their ids', async () => {
  const text =
    '# Feature Specification: Loans\n- **FR-001**: ~~Loans are free~~\n- ~~**FR-002**: Fines double~~\n- **FR-003**: Fines stop';
  expect(await refsOf('spec.md', text)).toEqual(['FR-003']);
});

test("a Kiro bug's defect is no criterion", async () => {
  const text = `# Bugfix Requirements Document
### Current Behavior (Defect)
1.1 WHEN a loan ends THEN the system crashes
### Expected Behavior (Correct)
2.1 WHEN a loan ends THEN the system SHALL free the copy

2.2 WHEN it ends late THEN the system SHALL fine
### Unchanged Behavior (Regression Prevention)
3.1 WHEN a loan starts THEN the system SHALL CONTINUE TO print a slip`;
  expect(await refsOf('bugfix.md', text)).toEqual(['2.1', '2.2', '3.1']);
});

test("BMAD's latest template keeps its criteria among the tasks", async () => {
  const text =
    '# Loans\n## Tasks & Acceptance\n**Execution:**\n- [ ] `a.ts` -- add it\n\n**Acceptance Criteria:**\n- Given a loan, when it ends, then the copy is free\n- Given a fine, when paid, then it is gone';
  expect(await refsOf('spec-loans.md', text)).toEqual(['AC1', 'AC2']);
});

test('a feature file that Cucumber could not run is refused with the line', async () => {
  const read = readTicketFile('a.feature', 'Feature: A\nScenario: B\nGiven c\nstray words');
  await expect(read).rejects.toThrow('Cannot read a.feature. Line 4 is not valid Gherkin');
});

test("a remark after a criterion's id is neither its text nor its number", async () => {
  const { asks } = await readTicketFile(
    's.md',
    '# Story 1.2: Loans\n## Acceptance Criteria\n1. **AC1 (FE-020):** Loans end',
  );
  expect(asks).toMatchObject([{ ref: 'AC1', text: 'Loans end' }]);
});
