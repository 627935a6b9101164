import { asTestName } from '../analysis/tests/test-name.ts';
import { provesSomething, type Verdict } from '../domain/verdict.ts';

/** One sentence on a row's tests, with names in backticks. Empty where no report lists them, or its reason says it all. */
export function testNote({ tests, tested, basis, status }: Verdict): string {
  if ((basis === 'test' && !tested) || basis === 'person' || status === 'missing') return '';
  const passed = tests.filter(provesSomething);
  const [first] = passed;
  if (first && tested)
    return `${asTestName(first)}${passed.length > 1 ? ` and ${passed.length - 1} more` : ''} passed.`;
  const idle = first ? undefined : tests.find(({ result }) => result !== null);
  if (!idle) return '';
  return `${asTestName(idle)} ${idle.result === 'skipped' ? 'was skipped' : 'passed, but proves nothing'}.`;
}
