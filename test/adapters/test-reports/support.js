import { Readable } from 'node:stream';
import { readReports } from '../../../src/adapters/test-reports/read-reports.ts';

/** Takes every path as it is spelt, and as changed. */
export const ANY_FILE = { resolve: ([first]) => first, changed: { has: () => true } };

/** A report as a file that arrives in pieces of this many bytes. */
export function fileOf(content, size = 1 << 16, name = 'report') {
  const bytes = Buffer.from(content);
  const pieces = Array.from({ length: Math.ceil(bytes.length / size) }, (_, at) =>
    bytes.subarray(at * size, (at + 1) * size),
  );
  return { name, open: () => Readable.from(pieces) };
}

export const read = (content, size) => readReports([fileOf(content, size)], ANY_FILE, 'reports');

export const escaped = (text) => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
