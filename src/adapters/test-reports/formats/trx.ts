import type { ReportedTest, TestResult } from '../../../domain/test-results.ts';
import { withMoreText } from '../failure-text.ts';
import { ReportError, type ReportFormat } from '../format.ts';
import { REPORT_LIMITS } from '../limits.ts';
import { rootOf, walkXml } from '../xml.ts';

function resultOf(outcome = ''): TestResult {
  if (/^(?:Passed|PassedButRunAborted|Warning)$/.test(outcome)) return 'passed';
  return /^(?:Failed|Error|Timeout|Aborted)$/.test(outcome) ? 'failed' : 'skipped';
}

/** What `dotnet test` writes. A result names its test by an id, and the definitions may come before or after. */
export const trx: ReportFormat = {
  name: 'TRX',
  recognises: (start) => rootOf(start)?.name === 'TestRun',
  async read(text, sink) {
    const results: { id: string; test: ReportedTest }[] = [];
    const methods = new Map<string, Pick<ReportedTest, 'name' | 'group'>>();
    let definition = '';
    await walkXml(text, {
      open(element, { id = '', testId = '', testName = '', outcome, className = '', name = '' }) {
        if (element === 'UnitTestResult')
          results.push({ id: testId, test: { name: testName, group: '', result: resultOf(outcome) } });
        else if (element === 'UnitTest') definition = id;
        // Older versions put the assembly after the class.
        else if (element === 'TestMethod') methods.set(definition, { name, group: className.split(',')[0] ?? '' });
        if (Math.max(results.length, methods.size) > REPORT_LIMITS.tests)
          throw new ReportError(`lists over ${REPORT_LIMITS.tests.toLocaleString('en')} tests`);
      },
      text(part, around) {
        const { test } = results.at(-1) ?? {};
        if (test?.result === 'failed' && around.at(-1) === 'Message' && around.at(-2) === 'ErrorInfo')
          test.message = withMoreText(test.message, part);
      },
    });
    // The method's name is the one in the source. `testName` may be a display name.
    for (const { id, test } of results) sink.test({ ...test, ...methods.get(id) });
  },
};
