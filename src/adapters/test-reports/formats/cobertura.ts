import type { CoveredFile, ReportFormat } from '../format.ts';
import { numberIn, rootOf, walkXml } from '../xml.ts';

const MOST_SOURCES = 100;
const LONGEST_PATH = 4096;

export const cobertura: ReportFormat = {
  name: 'Cobertura',
  recognises(start) {
    const root = rootOf(start);
    // Clover's root has the same name.
    return root?.name === 'coverage' && !('generated' in root.attributes);
  },
  read(text, sink) {
    const sources: string[] = [];
    let source = '';
    let file: CoveredFile | null = null;
    return walkXml(text, {
      open(element, attributes, around) {
        const { filename } = attributes;
        // A file's name is relative to one of the sources, and the report does not say which.
        if (element === 'class')
          file = filename ? sink.file([filename, ...sources.map((folder) => `${folder}/${filename}`)]) : null;
        else if (element === 'line' && around.includes('class'))
          file?.line(numberIn(attributes, 'number'), numberIn(attributes, 'hits') > 0);
      },
      text(part, around) {
        if (around.at(-1) === 'source' && source.length < LONGEST_PATH) source += part;
      },
      close(element) {
        if (element === 'source' && sources.length < MOST_SOURCES) sources.push(source.trim());
        source = '';
      },
    });
  },
};
