import type { TestResult } from '../../../domain/test-results.ts';
import { withMoreText } from '../failure-text.ts';
import { ReportError, type ReportFormat } from '../format.ts';
import { REPORT_LIMITS } from '../limits.ts';
import { damagedAt, forEachLine } from '../lines.ts';

const RESULTS = new Map<string, TestResult>([
  ['pass', 'passed'],
  ['fail', 'failed'],
  ['skip', 'skipped'],
]);
const PROGRESS = /^\s*(?:===|---) [A-Z]+/;

function eventIn(line: string, number: number) {
  try {
    const event = JSON.parse(line);
    const field = (name: string): string => (typeof event[name] === 'string' ? event[name] : '');
    return { action: field('Action'), group: field('Package'), name: field('Test'), output: field('Output') };
  } catch {
    throw damagedAt(number);
  }
}

/** One event on each line. Other lines are what the `go` command wrote to the same file. */
export const goTest: ReportFormat = {
  name: 'go test -json',
  recognises: (start) => /^\{.{0,500}"Action": ?"[a-z-]+"/m.test(start) && !/^\s*[<[]/.test(start),
  async read(text, sink) {
    /** For each package that has not ended, the output of its tests that have not. */
    const running = new Map<string, Map<string, string>>();
    let [ended, unbuilt] = [0, false];
    await forEachLine(text, (line, number) => {
      if (!line.startsWith('{')) return;
      const { action, group, name, output } = eventIn(line, number);
      const result = RESULTS.get(action);
      unbuilt ||= action === 'build-fail';
      if (!name) {
        if (result) running.delete(group);
        return;
      }
      const outputs = running.get(group) ?? new Map<string, string>();
      running.set(group, outputs);
      if (result) {
        sink.test({ name, group, result, ...(result === 'failed' && { message: outputs.get(name) ?? '' }) });
        outputs.delete(name);
        ended++;
      } else if (!PROGRESS.test(output)) outputs.set(name, withMoreText(outputs.get(name), output));
      if (Math.max(running.size, outputs.size) > REPORT_LIMITS.tests) throw damagedAt(number);
    });
    if (running.size > 0) throw new ReportError('is cut short');
    if (unbuilt && ended === 0) throw new ReportError('lists no tests, because the code did not compile');
  },
};
