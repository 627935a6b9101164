import { JSONParser, TokenType } from '@streamparser/json';
import * as z from 'zod';
import { type CoveredFile, ReportError, type ReportFormat } from '../format.ts';
import { REPORT_LIMITS } from '../limits.ts';

const lines = z.array(z.int());
const fileSchema = z.object({
  executed_lines: lines,
  missing_lines: lines,
  contexts: z.record(z.string(), z.array(z.string())).default({}),
});

function take(value: unknown, file: CoveredFile): void {
  const { executed_lines, missing_lines, contexts } = fileSchema.parse(value);
  for (const line of executed_lines) file.line(line, true);
  for (const line of missing_lines) file.line(line, false);
  for (const [line, ids] of Object.entries(contexts)) {
    // The empty context is the import. A fixture's phases say nothing of what the test is about.
    for (const id of ids.filter((each) => each && !/\|(?:setup|teardown)$/.test(each)))
      file.ranBy(id.replace(/\|run$/, ''), Number(line));
  }
}

/** What `coverage json` writes. With contexts, it says which test ran each line. One file is held at a time. */
export const coveragePy: ReportFormat = {
  name: 'coverage.py JSON',
  recognises: (start) => /^\s*\{/.test(start) && /"(?:show_contexts|executed_lines)"\s*:/.test(start),
  async read(text, sink) {
    const parser = new JSONParser({ paths: ['$.files.*'], keepStack: false, separator: '' });
    let depth = 0;
    parser.onToken = ({ token }) => {
      if (token === TokenType.LEFT_BRACE || token === TokenType.LEFT_BRACKET) depth++;
      if (token === TokenType.RIGHT_BRACE || token === TokenType.RIGHT_BRACKET) depth--;
      if (depth > REPORT_LIMITS.depth) throw new ReportError(`nests over ${REPORT_LIMITS.depth} levels deep`);
    };
    let sinceFile = 0;
    parser.onValue = ({ key, value }) => {
      const file = sink.file([String(key)]);
      if (file) take(value, file);
      sinceFile = 0;
    };
    for await (const chunk of text) {
      sinceFile += chunk.length;
      if (sinceFile > REPORT_LIMITS.token) throw new ReportError('has too much to say of one file');
      try {
        parser.write(chunk);
      } catch (error) {
        throw error instanceof ReportError ? error : new ReportError('is damaged: it is not what coverage.py writes');
      }
    }
    if (depth > 0) throw new ReportError('is cut short');
  },
};
