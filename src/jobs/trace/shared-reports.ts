import type { ReportSource, TestResults } from '../../domain/test-results.ts';

/**
 * Reads a release's reports once for all its tickets. `touched` are the files whose coverage is kept. A ticket with
 * another file, as after a rename, has them read again.
 */
export function sharedReports(source: ReportSource, touched: ReadonlySet<string>): ReportSource {
  const { read } = source;
  if (!read) return source;
  let shared: Promise<TestResults> | undefined;
  return {
    ...source,
    async read({ resolve, changed }) {
      if ([...changed].some((path) => !touched.has(path))) return read({ resolve, changed });
      shared ??= read({ resolve, changed: touched });
      const results = await shared;
      return { ...results, coverage: results.coverage.filter(({ path }) => changed.has(path)) };
    },
  };
}
