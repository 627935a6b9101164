import type { Diagnosis } from '../../domain/diagnosis.ts';
import { type Screen, wrap } from '../../report/screen.ts';
import { plural } from '../../report/text.ts';

const COLOURS = { ok: 'green', warning: 'yellow', failure: 'red' } as const;
const STATUS_WIDTH = 9;

export function renderFindings(findings: readonly Diagnosis[], screen: Screen): string {
  const checkWidth = Math.max(...findings.map(({ check }) => check.length)) + 2;
  const rows = findings.map(({ check, status, message }) => {
    const text = wrap(message, ' '.repeat(STATUS_WIDTH + checkWidth), screen).join('\n');
    return screen.paint(COLOURS[status], status.padEnd(STATUS_WIDTH)) + check.padEnd(checkWidth) + text.trimStart();
  });
  const count = (status: Diagnosis['status']): string =>
    plural(findings.filter((finding) => finding.status === status).length, status);
  return [...rows, '', `${count('failure')}, ${count('warning')}.`].join('\n');
}
