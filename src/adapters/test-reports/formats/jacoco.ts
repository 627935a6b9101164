import type { CoveredFile, ReportFormat } from '../format.ts';
import { numberIn, rootOf, walkXml } from '../xml.ts';

/** A path is a package and a file's name, without the source folder. A line ran if any of its instructions did. */
export const jacoco: ReportFormat = {
  name: 'JaCoCo',
  recognises: (start) => rootOf(start)?.name === 'report' && /JACOCO|<(?:sessioninfo|package|group) /.test(start),
  read(text, sink) {
    let folder = '';
    let file: CoveredFile | null = null;
    return walkXml(text, {
      open(element, attributes, around) {
        if (element === 'package') folder = attributes.name ?? '';
        else if (element === 'sourcefile') file = sink.file([`${folder}/${attributes.name}`]);
        else if (element === 'line' && around.at(-1) === 'sourcefile')
          file?.line(numberIn(attributes, 'nr'), Number(attributes.ci) > 0);
      },
    });
  },
};
