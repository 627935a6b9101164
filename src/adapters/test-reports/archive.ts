import { Readable } from 'node:stream';
import yauzl from 'yauzl';
import { asCode } from '../../analysis/rules/result.ts';
import { messageOf } from '../../domain/errors.ts';
import { joinResults, type ReportScope, type TestResults } from '../../domain/test-results.ts';
import { REPORT_LIMITS } from './limits.ts';
import { type ReportFile, readReports } from './read-reports.ts';

const CHUNK_BYTES = 64 * 1024;
/** Not even opened. An HTML report of coverage has thousands of these. */
const NO_REPORT = /\/$|\.(?:html?|css|[cm]?js|map|png|jpe?g|gif|svg|webm|mp4|zip|gz|jar|class|dll|exe|pdb|woff2?)$/i;

function* chunksOf(bytes: Buffer): Generator<Buffer> {
  for (let at = 0; at < bytes.length; at += CHUNK_BYTES) yield bytes.subarray(at, at + CHUNK_BYTES);
}

/** An entry's name only labels it. Nothing is written anywhere. */
async function* entriesOf(bytes: Buffer, artifact: string): AsyncGenerator<ReportFile> {
  const zip = await yauzl.fromBufferPromise(bytes, { decodeStrings: false });
  if (zip.entryCount > REPORT_LIMITS.files)
    throw new Error(`it has over ${REPORT_LIMITS.files.toLocaleString('en')} entries`);
  for await (const entry of zip.eachEntry()) {
    const name = `${artifact}/${entry.fileName}`;
    if (!NO_REPORT.test(name)) yield { name, open: () => zip.openReadStreamPromise(entry) };
  }
}

/** The reports in a workflow's artifact, which is a zip archive or one file as it was uploaded. */
export async function readArtifact(
  name: string,
  bytes: Buffer,
  scope: ReportScope,
  expected: boolean,
): Promise<TestResults> {
  const place = expected ? name : null;
  if (bytes.toString('latin1', 0, 2) !== 'PK')
    return readReports([{ name, open: () => Readable.from(chunksOf(bytes)) }], scope, place);
  try {
    return await readReports(entriesOf(bytes, name), scope, place);
  } catch (error) {
    return joinResults([
      { problems: [`The artifact ${asCode(name)} could not be unpacked: ${asCode(messageOf(error))}.`] },
    ]);
  }
}
