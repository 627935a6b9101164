import type { ReportedTest } from '../../../domain/test-results.ts';
import { withMoreText } from '../failure-text.ts';
import type { ReportFormat } from '../format.ts';
import { type Attributes, rootOf, walkXml } from '../xml.ts';

// Surefire's `flakyFailure` and `flakyError` mean a pass on a rerun, so they are not among these.
const FAILURES = ['failure', 'error'];
/** GoogleTest and CTest say so in `status` or `result`, with no element. */
const NOT_RUN = /^(?:notrun|disabled|skipped|suppressed|ignored)$/i;

function caseOf({ name = '', classname, class: ownClass, file, status, result }: Attributes, suites: Attributes[]) {
  const skipped = NOT_RUN.test(status ?? '') || NOT_RUN.test(result ?? '');
  const path = file ?? suites.findLast((suite) => suite.file)?.file;
  const group = ownClass || classname || suites.at(-1)?.name || '';
  // Node's runner calls every class "test", and has the titles of its groups only as suites.
  const titles = classname === 'test' ? suites.map((suite) => suite.name) : [];
  const test: ReportedTest = {
    name: [...titles, name].join(' > '),
    group: classname === 'test' ? '' : group,
    result: skipped ? 'skipped' : 'passed',
  };
  return path ? { ...test, file: path } : test;
}

/** JUnit XML has no one standard. The totals are often wrong, so only the cases count. */
export const junit: ReportFormat = {
  name: 'JUnit XML',
  recognises: (start) => /^testsuites?$/.test(rootOf(start)?.name ?? ''),
  read(text, sink) {
    const suites: Attributes[] = [];
    let test: ReportedTest | null = null;
    let isTodo = false;
    let wantsText = false;
    return walkXml(text, {
      open(element, attributes, around) {
        if (element === 'testsuite') suites.push(attributes);
        else if (element === 'testcase') [test, isTodo] = [caseOf(attributes, suites), false];
        if (!test || around.at(-1) !== 'testcase') return;
        if (element === 'skipped') {
          // A `todo` of Node's runner may fail, and fails nothing by it.
          isTodo = attributes.type === 'todo';
          if (isTodo || test.result !== 'failed') test.result = 'skipped';
        } else if (FAILURES.includes(element) && !isTodo) {
          test.result = 'failed';
          // Go's converters give every failure this one word.
          test.message ||= withMoreText('', attributes.message?.replace(/^Failed$/, '') ?? '');
          wantsText = !test.message;
        }
      },
      text(part) {
        if (test && wantsText) test.message = withMoreText(test.message, part);
      },
      close(element) {
        wantsText = false;
        if (element === 'testsuite') suites.pop();
        if (element !== 'testcase' || !test) return;
        sink.test(test);
        test = null;
      },
    });
  },
};
