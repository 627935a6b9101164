import { pipeline, type Readable } from 'node:stream';
import { DecodeStream } from 'encoding-sniffer';
import { asCode } from '../../analysis/rules/result.ts';
import { messageOf } from '../../domain/errors.ts';
import { joinResults, type ReportScope, type TestResults } from '../../domain/test-results.ts';
import { type ReportAllowance, ReportCollector } from './collector.ts';
import { ReportError } from './format.ts';
import { REPORT_FORMATS } from './formats/all.ts';
import { inMegabytes, REPORT_LIMITS } from './limits.ts';

/** Enough for a licence or a DTD before the root element. */
const START_LENGTH = 16_000;

export interface ReportFile {
  name: string;
  open(): Readable | Promise<Readable>;
}

/** `idle` is a report with nothing for this repository, and `other` is no report. Both say why. */
type Reading = Partial<TestResults> & { idle?: string; other?: string };

async function* decoded(bytes: Readable, left: ReportAllowance): AsyncGenerator<string> {
  try {
    for await (const chunk of pipeline(bytes, new DecodeStream({ defaultEncoding: 'utf8' }), () => {})) {
      left.bytes -= chunk.length;
      if (left.bytes < 0) throw new ReportError(`takes the reports past ${inMegabytes(REPORT_LIMITS.bytes)}`);
      yield chunk;
    }
  } catch (error) {
    throw error instanceof ReportError ? error : new ReportError(`could not be read (${messageOf(error)})`);
  }
}

async function startOf(text: AsyncIterator<string>): Promise<string> {
  let start = '';
  while (start.length < START_LENGTH) {
    const { done, value } = await text.next();
    if (done) break;
    start += value;
  }
  return start;
}

async function* joined(start: string, rest: AsyncIterable<string>): AsyncGenerator<string> {
  yield start;
  yield* rest;
}

async function readOne({ name, open }: ReportFile, scope: ReportScope, left: ReportAllowance): Promise<Reading> {
  const about = (cause: string) => `${asCode(name)} ${cause}.`;
  const text = decoded(await open(), left);
  try {
    const start = await startOf(text);
    if (start.trim() === '') return { other: about('is empty') };
    const format = REPORT_FORMATS.find((each) => each.recognises(start.slice(0, START_LENGTH)));
    if (!format)
      return { other: about(`is in none of these formats: ${REPORT_FORMATS.map((f) => f.name).join(', ')}`) };
    const collector = new ReportCollector(name, scope, left);
    await format.read(joined(start, text), collector);
    const results = collector.results();
    if (results.tests.length > 0 || collector.knowsRepository) return results;
    if (collector.firstFile === null) return { idle: about('lists no test and no file') };
    return {
      idle: about(`matches no file of this repository. The first that it names is ${asCode(collector.firstFile)}`),
    };
  } catch (error) {
    // What was read before the damage is dropped, since a failure may have come after it.
    if (error instanceof ReportError) return { problems: [about(error.message)] };
    throw error;
  } finally {
    await text.return(undefined);
  }
}

/**
 * Reads files that may be reports, and tells each one's format by its content. Among usable reports, an empty one is
 * no problem. Where none is usable, the cause is named; for files that are no reports, only if `expected`
 * names them as a place that should hold some.
 */
export async function readReports(
  files: Iterable<ReportFile> | AsyncIterable<ReportFile>,
  scope: ReportScope,
  expected: string | null,
): Promise<TestResults> {
  const left = { ...REPORT_LIMITS };
  const readings: Reading[] = [];
  for await (const file of files) {
    readings.push(await readOne(file, scope, left));
    if (Math.min(left.bytes, left.tests, left.coveredLines) < 0) return joinResults(readings.slice(-1));
  }
  if (readings.some(({ tests, problems }) => tests || problems)) return joinResults(readings);
  const cause =
    readings.find(({ idle }) => idle)?.idle ??
    (expected ? (readings[0]?.other ?? `${asCode(expected)} holds no report.`) : undefined);
  return joinResults(cause ? [{ problems: [cause] }] : []);
}
