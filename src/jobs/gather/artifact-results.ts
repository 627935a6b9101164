import { gunzipSync, gzipSync } from 'node:zlib';
import { readArtifact } from '../../adapters/test-reports/archive.ts';
import { inMegabytes, REPORT_LIMITS } from '../../adapters/test-reports/limits.ts';
import { asCode } from '../../analysis/rules/result.ts';
import { failedWith, ServiceError } from '../../domain/errors.ts';
import type { Artifact, RepositoryApi } from '../../domain/forge.ts';
import { hashOf } from '../../domain/hash.ts';
import { joinResults, type ReportedTest, type ReportScope, type TestResults } from '../../domain/test-results.ts';
import { VERSION } from '../../domain/version.ts';
import type { State } from '../../state/state.ts';

interface ArtifactReader {
  api: Pick<RepositoryApi, 'downloadArtifact'>;
  stored: State['artifacts'];
  repository: string;
  /** The settings name these artifacts, so one without a report is a problem. */
  expected: boolean;
}

const problemWith = ({ name }: Artifact, cause: string): Partial<TestResults> => ({
  problems: [`The artifact ${asCode(name)} ${cause}`],
});

/** What an artifact says is stored, so it is downloaded once, and still counts after it has expired. */
async function resultsOf(
  artifact: Artifact,
  scope: ReportScope,
  reader: ArtifactReader,
): Promise<Partial<TestResults>> {
  const { api, stored, repository, expected } = reader;
  const key = hashOf([VERSION, artifact.id, [...scope.changed], expected]);
  const known = await stored.get(repository, key);
  if (known) return JSON.parse(gunzipSync(Buffer.from(known.gzipped, 'base64')).toString());
  const expired = problemWith(artifact, 'has expired. Run its workflow again.');
  if (artifact.expired) return expired;
  try {
    const most = REPORT_LIMITS.download;
    const bytes = artifact.bytes > most ? null : await api.downloadArtifact(artifact.id, most);
    const results = bytes
      ? await readArtifact(artifact.name, bytes, scope, expected)
      : problemWith(
          artifact,
          `is over ${inMegabytes(most)}. Upload the reports by themselves, and name them with \`reports\`.`,
        );
    await stored.set({ gzipped: gzipSync(JSON.stringify(results)).toString('base64') }, repository, key);
    return results;
  } catch (error) {
    if (failedWith(error, 'not-found')) return expired;
    if (!(error instanceof ServiceError) || error.service !== 'github' || error.kind === 'rate-limited') throw error;
    // A firewall may keep us from the storage for good, and that must not cost the verdicts.
    return { ...problemWith(artifact, `could not be downloaded. ${error.message}`), degraded: true };
  }
}

const nameOf = ({ group, name }: ReportedTest): string => `${group}\0${name}`;

/** Reads artifacts one at a time, so that one is in memory. A re-run's result replaces that of an earlier attempt. */
export async function readArtifacts(
  artifacts: readonly Artifact[],
  scope: ReportScope,
  reader: ArtifactReader,
): Promise<TestResults> {
  const [earlier, latest]: [Partial<TestResults>[], Partial<TestResults>[]] = [[], []];
  let count = 0;
  for (const artifact of artifacts) {
    const results = await resultsOf(artifact, scope, reader);
    count += results.tests?.length ?? 0;
    if (count > REPORT_LIMITS.tests)
      return joinResults([problemWith(artifact, `takes the tests past ${REPORT_LIMITS.tests.toLocaleString('en')}.`)]);
    (artifact.ofEarlierAttempt ? earlier : latest).push(results);
  }
  const [old, current] = [joinResults(earlier), joinResults(latest)];
  const rerun = new Set(old.tests.length > 0 ? current.tests.map(nameOf) : []);
  return joinResults([current, { ...old, tests: old.tests.filter((test) => !rerun.has(nameOf(test))) }]);
}
