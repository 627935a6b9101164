const MB = 1024 * 1024;

/** docs/test-reports.md states each of these. */
export const REPORT_LIMITS = {
  /** Of one artifact, as it is downloaded. */
  download: 100 * MB,
  /** Of all the reports that one pattern or one artifact holds, unpacked. */
  bytes: 1024 * MB,
  /** Files that one pattern matches, and entries in one archive. */
  files: 50_000,
  tests: 500_000,
  /** Lines of coverage in changed files, with repeats. */
  coveredLines: 20_000_000,
  linesOfFile: 1_000_000,
  /** Nested XML elements or JSON values. */
  depth: 100,
  /** Characters in one line of a text format, or in one XML tag, comment or CDATA section. */
  token: 64 * MB,
};

export const inMegabytes = (bytes: number): string => `${Math.round(bytes / MB).toLocaleString('en')} MB`;
