import type { ReportFormat } from '../format.ts';
import { damagedAt, forEachLine } from '../lines.ts';

const MODE = /^\s*mode: (?:set|count|atomic)\b/;
const BLOCK = /^(\d+)\.\d+,(\d+)\.\d+ (\d+) (\d+)$/;

/** What `go test -coverprofile` writes. Profiles that were joined repeat the first line, and their blocks. */
export const goProfile: ReportFormat = {
  name: 'Go coverage profile',
  recognises: (start) => MODE.test(start),
  read: (text, sink) =>
    forEachLine(text, (line, number) => {
      if (MODE.test(line)) return;
      const colon = line.lastIndexOf(':');
      const [, first, last, statements, count] = BLOCK.exec(line.slice(colon + 1)) ?? [];
      if (colon < 1 || !first) throw damagedAt(number);
      const file = sink.file([line.slice(0, colon)]);
      if (statements !== '0') file?.range(Number(first), Number(last), count !== '0');
    }),
};
