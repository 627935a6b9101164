import { stripVTControlCharacters } from 'node:util';
import { maskSecrets } from '../../analysis/judge/secrets.ts';
import type { FileCoverage, ReportedTest, ReportScope, TestResults } from '../../domain/test-results.ts';
import { type CoveredFile, ReportError, type ReportSink } from './format.ts';
import { REPORT_LIMITS } from './limits.ts';

const LONGEST_NAME = 500;
const LONGEST_MESSAGE = 200;
const REMEMBERED_PATHS = 10_000;

/** What is left of the limits, for all the reports that are read together. */
export type ReportAllowance = Pick<typeof REPORT_LIMITS, 'bytes' | 'tests' | 'coveredLines'>;

/** V8 keeps a substring as a view of its whole chunk, so without a copy the whole report would stay in memory. */
const kept = (text: string, most: number): string => Buffer.from(text.slice(0, most)).toString();

/** A failure's text as one line, without colours and without its stack. CI masks secrets in its log, but not in a report. */
function messageIn(text: string): string {
  const [message = ''] = stripVTControlCharacters(text).split(/[\r\n][ \t]*at /);
  const line = maskSecrets(
    message
      .replace(/[\s\p{Cc}]+/gu, ' ')
      .trim()
      .slice(0, 4 * LONGEST_MESSAGE),
  );
  return line.length > LONGEST_MESSAGE ? `${kept(line, LONGEST_MESSAGE)}…` : kept(line, LONGEST_MESSAGE);
}

class LineMarks implements CoveredFile {
  private readonly lines = new Map<number, boolean>();
  private readonly tests = new Map<string, number[]>();
  private inRanges = false;

  constructor(private readonly spend: () => void) {}

  line(number: number, ran: boolean): void {
    this.spend();
    if (number >= 1 && (ran || !this.lines.has(number))) this.lines.set(number, ran);
    if (this.lines.size > REPORT_LIMITS.linesOfFile) throw new ReportError('is damaged: one file has too many lines');
  }

  range(first: number, last: number, ran: boolean): void {
    this.inRanges = true;
    for (let number = first; number <= last; number++) this.line(number, ran);
  }

  ranBy(test: string, line: number): void {
    this.spend();
    if (!this.tests.get(test)?.push(line)) this.tests.set(test, [line]);
  }

  toCoverage(path: string): FileCoverage {
    const listed = [...this.lines.keys()].sort((a, b) => a - b);
    return {
      path,
      ran: listed.filter((number) => this.lines.get(number)),
      missed: listed.filter((number) => !this.lines.get(number)),
      ...(this.inRanges && { inRanges: true }),
      ...(this.tests.size > 0 && { byTest: Object.fromEntries(this.tests) }),
    };
  }
}

/** Keeps what one report says: all its tests, and the coverage of the changed files alone. */
export class ReportCollector implements ReportSink {
  /** The first file that the report names, and whether any is in the repository. */
  firstFile: string | null = null;
  knowsRepository = false;
  private readonly tests: ReportedTest[] = [];
  private readonly files = new Map<string, LineMarks>();
  private readonly resolved = new Map<string, string | null>();

  constructor(
    private readonly report: string,
    private readonly scope: ReportScope,
    private readonly left: ReportAllowance,
  ) {}

  test({ name, group, file, result, message }: ReportedTest): void {
    if (--this.left.tests < 0)
      throw new ReportError(`takes the tests past ${REPORT_LIMITS.tests.toLocaleString('en')}`);
    const previous = this.tests.at(-1);
    this.tests.push({
      name: kept(name, LONGEST_NAME),
      group: previous?.group === group ? previous.group : kept(group, LONGEST_NAME),
      ...(file && { file: kept(file, LONGEST_NAME) }),
      result,
      ...(result === 'failed' && message && { message: messageIn(message) }),
    });
  }

  file(spellings: readonly string[]): CoveredFile | null {
    const [first = ''] = spellings;
    this.firstFile ??= kept(first, LONGEST_NAME);
    if (this.resolved.size > REMEMBERED_PATHS) this.resolved.clear();
    if (!this.resolved.has(first))
      this.resolved.set(kept(first, LONGEST_NAME), this.scope.resolve(spellings, this.report));
    const path = this.resolved.get(first);
    this.knowsRepository ||= Boolean(path);
    if (!path || !this.scope.changed.has(path)) return null;
    const marks = this.files.get(path) ?? new LineMarks(() => this.spendLine());
    this.files.set(path, marks);
    return marks;
  }

  results(): Omit<TestResults, 'problems'> {
    return { tests: this.tests, coverage: [...this.files].map(([path, marks]) => marks.toCoverage(path)) };
  }

  private spendLine(): void {
    if (--this.left.coveredLines < 0)
      throw new ReportError(`takes the covered lines past ${REPORT_LIMITS.coveredLines.toLocaleString('en')}`);
  }
}
