import type { ReportedTest } from '../../domain/test-results.ts';

/** A report that cannot be used. The message goes on from its name: "is cut short". */
export class ReportError extends Error {
  override readonly name = 'ReportError';
}

export interface CoveredFile {
  line(number: number, ran: boolean): void;
  range(first: number, last: number, ran: boolean): void;
  ranBy(test: string, line: number): void;
}

/** Takes what a reader finds, as it finds it. */
export interface ReportSink {
  test(test: ReportedTest): void;
  /** `spellings` are the paths that the file may have. Null for a file whose lines are not wanted. */
  file(spellings: readonly string[]): CoveredFile | null;
}

export interface ReportFormat {
  name: string;
  /** By the first few kilobytes. */
  recognises(start: string): boolean;
  /** Rejects with a ReportError if the text is damaged. */
  read(text: AsyncIterable<string>, sink: ReportSink): Promise<void>;
}
