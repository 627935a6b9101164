import { flagSuspects } from '../../../src/analysis/checks/flag-off.ts';
import { Codebase } from '../../../src/analysis/code/codebase.ts';
import { useGatheredChanges } from '../code/support.js';
import { judge } from '../support.js';

const gathered = useGatheredChanges();

test('finds each switch that is off, wherever its default stands, and no other condition', async () => {
  const before = { 'config/features.yml': 'gift-wrap: false\n' };
  const after = {
    'a.py': `import os
DEFAULTS = {"report": False, "reminders": True}
def run(stay):
    if flags.enabled("reminders"):
        remind()
    if stay.suspended:
        warn_guest()
    if os.getenv("NEW_RATES") == "1":
        reprice()
    if not flags.enabled("report"):
        return
    report()
`,
    'b.go':
      'package b\n\nconst refundsEnabled = false\n\nfunc Run() {\n\tif refunds() && ready() {\n\t\trefund()\n\t}\n}\n\nfunc refunds() bool { return refundsEnabled }\n',
    'd.go':
      'package b\n\ntype Flags struct {\n\tNudges bool\n}\n\nfunc Tick() {\n\tif app.flags.Nudges {\n\t\tnudge()\n\t}\n}\n',
    'c.ts': `const settings = { dryRun: false };
settings.dryRun = process.argv.includes('-n');
export function run() { if (settings.dryRun) explain(); if (features.giftWrap) wrap(); }\n`,
  };
  const suspects = flagSuspects(new Codebase(await gathered(before, after)));
  expect(suspects.map(({ name, flaw }) => [name, flaw.path, flaw.line, flaw.status])).toEqual([
    ['NEW_RATES', 'a.py', 8, 'partial'],
    ['report', 'a.py', 2, 'partial'],
    ['refundsEnabled', 'b.go', 3, 'partial'],
    ['giftWrap', 'config/features.yml', 1, 'manual'],
    ['Nudges', 'd.go', 4, 'partial'],
  ]);
});

test('code that only a switched-off call reaches is a gap, unless the ticket asks for the switch', async () => {
  const change = await gathered(
    { 'src/app.ts': 'start();\n' },
    {
      'src/flags.ts': 'export const flags = { backfill: false };\n',
      'src/app.ts':
        "import { flags } from './flags';\nimport { promote } from './list';\nif (flags.backfill) on('cancel', promote);\n",
      'src/list.ts':
        "export function promote(waiting) {\n  const member = waiting.shift();\n  email(member, 'You are booked');\n}\n",
    },
  );
  const ticket = { title: 'Promote waiting members', criteria: ['A waiting member who is promoted gets an email'] };
  expect(judge(ticket, change).rows[0]).toMatchObject({
    status: 'partial',
    flaw: { kind: 'flag-off', path: 'src/flags.ts', line: 1 },
  });
  expect(judge({ ...ticket, description: 'Ship it behind a feature flag.' }, change).statuses).toEqual(['evidenced']);
});
