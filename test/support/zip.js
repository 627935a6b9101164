import { buffer } from 'node:stream/consumers';
import yazl from 'yazl';

/** A zip archive of these texts, by their names. */
export function zipOf(files) {
  const zip = new yazl.ZipFile();
  for (const [name, text] of Object.entries(files)) zip.addBuffer(Buffer.from(text), name);
  zip.end();
  return buffer(zip.outputStream);
}
