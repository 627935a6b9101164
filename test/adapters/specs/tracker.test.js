import { repositorySpecs } from '../../../src/adapters/specs/tracker.ts';
import { specChanges } from '../../../src/analysis/policy/spec-result.ts';
import { numberCriteria } from '../../../src/domain/criteria.ts';

const tracker = repositorySpecs.open();
const box = (ticked) => (ticked ? '[x]' : '[ ]');

/** Two commits in memory. In `changes`, null deletes a file. */
function filesOf(base, changes, specPatterns = []) {
  const head = Object.fromEntries(Object.entries({ ...base, ...changes }).filter(([, text]) => text !== null));
  const sides = { base, head };
  const files = {
    specPatterns,
    fetched: false,
    changed: async () => Object.keys(changes),
    topLevel: async () => Object.keys(base).map((path) => path.split('/')[0]),
    async list() {
      files.fetched = true;
      return { base: Object.keys(base), head: Object.keys(head) };
    },
    read: async (paths, side) =>
      paths.filter((path) => path in sides[side]).map((path) => ({ path, lines: sides[side][path].split('\n') })),
  };
  return files;
}

const linkingOf = (files, text) =>
  tracker.linking(
    { repository: 'acme/library', title: 'Work', body: '', branch: 'work', messages: [], files, ...text },
    [],
  );
const keysOf = (links) => links.map(({ key }) => key);
const read = async (key, base, changes) => (await tracker.read(key, { files: filesOf(base, changes) })).ticket;
const refsOf = (asks) => asks.map(({ ref }) => ref);

const KIRO = '.kiro/specs/loan-renewal';
const requirements = (second = 'mail the new date') => `# Requirements Document
### Requirement 1
#### Acceptance Criteria
1. WHEN a member renews THEN the system SHALL add 14 days
2. WHEN a loan is renewed THEN the system SHALL ${second}
### Requirement 2
#### Acceptance Criteria
1. IF a book is reserved THEN the system SHALL refuse`;
const kiroTasks = (...ticks) => `- ${box(ticks.includes(1))} 1. Renew
  - _Requirements: 1.1, 1.2_
- ${box(ticks.includes(2))} 2. Refuse
  - _Requirements: 2.1_`;

const task = (status, ...ticks) =>
  `---\nid: LIB-1\ntitle: Fines\nstatus: ${status}\n---\n## Acceptance Criteria\n- ${box(ticks.includes(1))} #1 A late book costs a fine\n- ${box(ticks.includes(2))} #2 A late book costs a fine twice after a month`;
const scenario = (name) => `#### Scenario: ${name}\n- **WHEN** asked\n- **THEN** the ${name} is shown\n`;
const delta = (...names) => `## MODIFIED Requirements\n### Requirement: Shelf\n${names.map(scenario).join('')}`;
const feature = (...names) => `Feature: Desk\n${names.map((name) => `Scenario: ${name}\nThen it shows\n`).join('')}`;
const specKitTasks = (...ticks) =>
  `- ${box(ticks.includes(1))} T001 Add the holds table\n- ${box(ticks.includes(2))} T002 [P] [US1] Queue\n- ${box(ticks.includes(3))} T003 [US2] Collect`;
const story = (n) =>
  `### User Story ${n} - Holds\n**Acceptance Scenarios**:\n1. **Given** a hold ${n}, **When** due, **Then** it is served\n`;
const bmad = (ticked) =>
  `# Story 1.2: Cards\n## Acceptance Criteria\n1. A card is printed\n2. A card expires\n3. A card is blocked\n## Tasks / Subtasks\n- ${box(ticked)} Task 1 (AC: #1-#2)\n  - ${box(ticked)} Print it\n- [ ] Task 2 (AC: 3)`;

const BASE = {
  [`${KIRO}/requirements.md`]: requirements(),
  [`${KIRO}/tasks.md`]: kiroTasks(),
  'specs/004-hold-queue/spec.md': `# Feature Specification: Holds\n${story(1)}${story(2)}## Requirements\n- **FR-001**: Holds MUST be served in order`,
  'specs/004-hold-queue/tasks.md': specKitTasks(),
  'openspec/specs/shelf/spec.md': delta('title').replace('MODIFIED ', ''),
  'openspec/changes/add-covers/specs/shelf/spec.md': delta('title', 'cover'),
  'openspec/changes/add-covers/tasks.md': '- [ ] 1.1 Store covers\n- [ ] 1.2 Show covers',
  'backlog/tasks/lib-1 - Fines.md': task('To Do'),
  'backlog/tasks/lib-1.02 - Waivers.md': task('To Do'),
  'backlog/archive/tasks/lib-1 - Deleted.md': task('To Do'),
  'docs/stories/1.2.cards.story.md': bmad(false),
  'docs/stories/1.2.review.md': '# Review of the cards\nFine.',
  'features/desk.feature': feature('Queue'),
};
const CODE = { 'src/loans.ts': 'export {}' };

describe('linking', () => {
  test.each([
    [{ branch: '004-hold-queue' }, '004-hold-queue'],
    [{ branch: 'feat/004-holds' }, '004-hold-queue'],
    [{ branch: 'anna/loan-renewal-part-2' }, 'loan-renewal'],
    [{ branch: 'tasks/lib-1.2-waivers' }, 'LIB-1.02'],
    [{ title: 'LIB-1 - Fines' }, 'LIB-1'],
    [{ title: 'feat(add-covers): store them' }, 'add-covers'],
    [{ title: 'Cards (Story 1.2)' }, 'docs/stories/1.2.cards.story.md'],
    [{ body: `Spec: \`${KIRO}/\`` }, 'loan-renewal'],
    [{ body: 'This builds what specs/004-hold-queue/spec.md describes.' }, '004-hold-queue'],
    [{ body: 'Implements https://github.com/acme/library/blob/main/features/desk.feature' }, 'features/desk.feature'],
    [{ messages: ['LIB-1 - Charge fines'] }, 'LIB-1'],
  ])('%j links %s', async (text, key) => {
    expect(keysOf(await linkingOf(filesOf(BASE, CODE), text).fallback())).toEqual([key]);
  });

  test.each([
    { branch: 'release/1.2' },
    { branch: '4-fix-typo' },
    { title: 'Tidy the desk' },
    { title: 'LIB-12 - Other work' },
    { body: 'Follow-up of specs/004-hold-queue/spec.md' },
    { title: 'Revert "LIB-1 - Fines"' },
  ])('%j links nothing', async (text) => {
    expect(await linkingOf(filesOf(BASE, CODE), text).fallback()).toEqual([]);
  });

  const EDITED = { ...CODE, 'specs/004-hold-queue/plan.md': 'Plan' };

  test('the one spec that a change touches is linked, under its repository for a pull request', async () => {
    const links = await linkingOf(filesOf(BASE, EDITED), { number: 7 }).fallback();
    expect(links).toMatchObject([{ key: 'acme/library:004-hold-queue', via: 'files' }]);
  });

  test('of several touched specs, the one with new ticks is linked, and otherwise they are named', async () => {
    const ticked = filesOf(BASE, { ...EDITED, [`${KIRO}/tasks.md`]: kiroTasks(1) });
    expect(keysOf(await linkingOf(ticked).fallback())).toEqual(['loan-renewal']);
    const linking = linkingOf(filesOf(BASE, { ...EDITED, [`${KIRO}/design.md`]: 'Design' }));
    expect(await linking.fallback()).toEqual([]);
    expect(linking.obstacle()).toContain('Several specs fit this change: `loan-renewal`, `004-hold-queue`');
  });

  test('beside another ticket, only new ticks link a spec', async () => {
    const edited = filesOf(BASE, { ...EDITED, 'features/desk.feature': feature('Queue', 'Bell') });
    expect(await linkingOf(edited).alongside()).toEqual([]);
    const ticked = filesOf(BASE, { ...CODE, [`${KIRO}/tasks.md`]: kiroTasks(1) });
    expect(keysOf(await linkingOf(ticked).alongside())).toEqual(['loan-renewal']);
  });

  test('a task that is filed for later beside other work is not linked', async () => {
    const files = filesOf(BASE, { ...CODE, 'backlog/tasks/lib-9 - Later.md': task('To Do') });
    expect(await linkingOf(files).fallback()).toEqual([]);
  });

  test('a finished spec is linked again only if its criteria change', async () => {
    const base = { ...BASE, [`${KIRO}/tasks.md`]: kiroTasks(1, 2) };
    expect(await linkingOf(filesOf(base, { ...CODE, [`${KIRO}/design.md`]: 'Notes' })).fallback()).toEqual([]);
    const reworded = { ...CODE, [`${KIRO}/requirements.md`]: requirements('log it') };
    expect(keysOf(await linkingOf(filesOf(base, reworded)).fallback())).toEqual(['loan-renewal']);
    expect(refsOf((await read('loan-renewal', base, reworded)).asks)).toEqual(['1.2']);
  });

  test('Markdown is a spec only where the setting points to it', async () => {
    const changes = { ...CODE, 'plans/fines.md': '# Fines\n## AC\n- A fine is due' };
    expect(await linkingOf(filesOf(BASE, changes)).fallback()).toEqual([]);
    const files = filesOf(BASE, changes, ['plans/*.md']);
    expect(keysOf(await linkingOf(files).fallback())).toEqual(['plans/fines.md']);
    expect((await tracker.read('plans/fines.md', { files })).ticket.asks).toMatchObject([{ text: 'A fine is due' }]);
  });

  test('a change with no sign of a spec is not fetched to look for one', async () => {
    const [withSpecs, without] = [filesOf(BASE, CODE), filesOf({ 'README.md': '' }, CODE)];
    await linkingOf(withSpecs, { title: 'SHOP-1 Coupons' }).alongside();
    await linkingOf(without, { title: 'SHOP-1 Coupons' }).fallback();
    expect([withSpecs.fetched, without.fetched]).toEqual([false, false]);
  });
});

describe('scope', () => {
  const SPEC_KIT = 'specs/004-hold-queue/tasks.md';
  const FINES = 'backlog/tasks/lib-1 - Fines.md';

  test.each([
    ['no tick', 'loan-renewal', {}, ['1.1', '1.2', '2.1'], []],
    ['a Kiro task', 'loan-renewal', { [`${KIRO}/tasks.md`]: kiroTasks(1) }, ['1.1', '1.2'], ['2.1']],
    ['one user story', 'spec 004', { [SPEC_KIT]: specKitTasks(1, 2) }, ['US1-1', 'T001'], ['US2-1', 'FR-001']],
    ['every user story', 'spec 004', { [SPEC_KIT]: specKitTasks(2, 3) }, ['US1-1', 'US2-1', 'FR-001'], []],
    ['a BMAD task', 'story 1.2', { 'docs/stories/1.2.cards.story.md': bmad(true) }, ['AC1', 'AC2'], ['AC3']],
    ['a Backlog.md criterion', 'LIB-1', { [FINES]: task('In Progress', 1) }, ['#1'], ['#2']],
    ['the status Done', 'LIB-1', { [FINES]: task('Done', 1) }, ['#1', '#2'], []],
    ['a new scenario', 'features/desk.feature', { 'features/desk.feature': feature('Queue', 'Bell') }, ['Bell'], []],
    [
      'every OpenSpec task but a chore',
      'add-covers',
      {
        'openspec/changes/add-covers/tasks.md':
          '- [x] 1.1 Store covers\n- [x] 1.2 Run the linter\n- [ ] 1.3 Verify by hand',
      },
      ['Shelf / cover', 'Task 1.1'],
      [],
    ],
    [
      'one OpenSpec task',
      'add-covers',
      { 'openspec/changes/add-covers/tasks.md': '- [x] 1.1 Store covers\n- [ ] 1.2 Show covers' },
      ['Task 1.1'],
      ['Shelf / cover'],
    ],
  ])('%s sets what is asked, and what remains', async (_, name, changes, asked, remaining) => {
    const { asks, spec } = await read(name, BASE, { ...CODE, ...changes });
    expect([refsOf(asks), refsOf(spec.remaining)]).toEqual([asked, remaining]);
  });

  test('what an earlier change ticked is not asked again', async () => {
    const base = { ...BASE, [`${KIRO}/tasks.md`]: kiroTasks(1) };
    const { asks, spec } = await read('loan-renewal', base, { ...CODE, [`${KIRO}/tasks.md`]: kiroTasks(1, 2) });
    expect([refsOf(asks), spec.remaining]).toEqual([['2.1'], []]);
  });

  test('a spec that is archived in the delivering change keeps its name and its base', async () => {
    const [from, to] = ['openspec/changes/add-covers', 'openspec/changes/archive/2026-03-01-add-covers'];
    const { key, asks, spec } = await read(from, BASE, {
      ...CODE,
      [`${from}/specs/shelf/spec.md`]: null,
      [`${from}/tasks.md`]: null,
      [`${to}/specs/shelf/spec.md`]: delta('title', 'cover'),
      [`${to}/tasks.md`]: '- [x] 1.1 Store covers\n- [x] 1.2 Show covers',
      'openspec/specs/shelf/spec.md': delta('title', 'cover'),
    });
    expect([key, spec.path, asks[0].ref, spec.atBase.length]).toEqual(['add-covers', to, 'Shelf / cover', 2]);
    expect(spec.ownText).toContain('openspec/specs/shelf/spec.md');
  });

  test('a change that deletes its spec is held to the text at the base', async () => {
    const { asks } = await read('LIB-1', BASE, { ...CODE, [FINES]: null });
    expect(refsOf(asks)).toEqual(['#1', '#2']);
  });

  test('a change that only writes specs is asked nothing', async () => {
    const { asks, spec } = await read('loan-renewal', BASE, {
      [`${KIRO}/tasks.md`]: `${kiroTasks(0)}\n- [ ] 9. Tidy up\n`,
      'AGENTS.md': 'Plan',
    });
    expect([asks, spec.toGrade.length]).toEqual([[], 3]);
  });
});

test.each([
  ['in scope', 1, { now: 2 }],
  ['out of scope', 2, { now: null, now_ref: '1.2' }],
])('a criterion that is reworded %s is told from those that are only left for later', async (_, tick, change) => {
  const changes = {
    ...CODE,
    [`${KIRO}/tasks.md`]: kiroTasks(tick),
    [`${KIRO}/requirements.md`]: requirements('log it'),
  };
  const { key, asks, spec } = await read('loan-renewal', BASE, changes);
  expect(specChanges(spec, numberCriteria(key, asks))).toEqual([
    { was: expect.stringContaining('mail the'), ...change },
  ]);
});

test('a spec at the limit, whose every task cites a hundred criteria, is scoped, and a larger one is refused', async () => {
  const lines = (count, write) => Array.from({ length: count }, (_, n) => write(n + 1)).join('\n');
  const tasks = (count, mark) => lines(count, (n) => `- [${mark}] ${n}. Shelf ${n}\n  - _Requirements: 1.1-1.99_`);
  const criteria = `# Shelves\n### Requirement 1\n#### Acceptance Criteria\n${lines(900, (n) => `${n}. Shelf ${n} is listed`)}`;
  const base = { [`${KIRO}/requirements.md`]: criteria, [`${KIRO}/tasks.md`]: `${tasks(1000, ' ')}` };
  const ticked = (count) => ({
    ...CODE,
    [`${KIRO}/tasks.md`]: `${tasks(count, 'x')}\n- [ ] Rest\n  - _Requirements: 1_`,
  });
  expect((await read('loan-renewal', base, ticked(1000))).asks).toHaveLength(99);
  await expect(read('loan-renewal', base, ticked(1200))).rejects.toThrow('more than 2,000 criteria and tasks');
});
