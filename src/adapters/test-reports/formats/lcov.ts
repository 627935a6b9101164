import { type CoveredFile, ReportError, type ReportFormat } from '../format.ts';
import { damagedAt, forEachLine } from '../lines.ts';

const LINE = /^DA:(\d+),(-?\d[\d.e+]*)(?:,|$)/;

export const lcov: ReportFormat = {
  name: 'LCOV',
  recognises: (start) => /^\s*(?:#.*\s+)*(?:TN|SF):/.test(start),
  async read(text, sink) {
    let file: CoveredFile | null = null;
    let inRecord = false;
    await forEachLine(text, (line, number) => {
      if (line.startsWith('DA:')) {
        const [, at, hits] = LINE.exec(line) ?? [];
        if (!at || !inRecord) throw damagedAt(number);
        file?.line(Number(at), Number(hits) > 0);
      } else if (line.startsWith('SF:')) [file, inRecord] = [sink.file([line.slice(3).trim()]), true];
      else if (line === 'end_of_record') inRecord = false;
    });
    if (inRecord) throw new ReportError('is cut short');
  },
};
