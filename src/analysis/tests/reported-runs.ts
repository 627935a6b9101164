import { posix } from 'node:path';
import type { ReportedTest } from '../../domain/test-results.ts';
import type { ReportPaths } from './report-paths.ts';
import type { SourceTest } from './source-tests.ts';

/** What `it.each`, a template string or `Sprintf` fills in. */
const PLACEHOLDER = /\{\}|%[sdifjoOpvq#$]|\$[\w.#]+/;
const SOURCE_FILE = /\.(?:[cm]?[jt]sx?|py|rb|php|exs|dart|vue|svelte)$/;
const LONGEST_TEMPLATE = 20;

/** Runners join titles with spaces, arrows or slashes, and Go turns spaces into underscores. */
const flat = (title: string): string => title.normalize().replace(/[\s_/>›]+/g, ' ');

/** `testTotal` for `testTotal(int)[2]`, `cart::tests::testTotal` and `Shop.CartTests.testTotal`. */
const functionIn = (name: string): string => /[^.:]*$/.exec(name.replace(/[([/].*| with data set .*/s, ''))?.[0] ?? '';

const wholeTitleOf = ({ groups, name }: SourceTest): string => [...groups, name].join(' ');

function fitsTemplate(name: string, [first = '', ...parts]: readonly string[]): boolean {
  const last = parts.pop() ?? '';
  let at = name.startsWith(first) ? first.length : -1;
  for (const part of parts) if (at >= 0) at = name.includes(part, at) ? name.indexOf(part, at) + part.length : -1;
  return at >= 0 && name.length - last.length >= at && name.endsWith(last);
}

/** The files that a case's runner points to, each as it might be spelt. Empty if it points to none. */
export function filesNamedBy(
  { file, group }: Pick<ReportedTest, 'file' | 'group'>,
  extension: string,
  name = '',
): string[] {
  if (file) return [file];
  if (SOURCE_FILE.test(group)) return [group];
  if (extension === '.go') return group ? [`${group}/${name}`] : [];
  const parts = group.split('.');
  // Python's `tests.test_cart.TestTotals` does not say where the module ends.
  return extension === '.py' && group ? parts.map((_, at) => `${parts.slice(0, at + 1).join('/')}.py`) : [];
}

/** Finds the cases in the reports that are runs of a test in the source. */
export class ReportedRuns {
  private readonly byTitle = new Map<string, ReportedTest[]>();
  private readonly byFunction = new Map<string, ReportedTest[]>();
  /** A run with one of these titles is that test's, even if it also fits a template. */
  private readonly spelt: Set<string>;

  constructor(
    reported: readonly ReportedTest[],
    private readonly paths: ReportPaths,
    sources: readonly SourceTest[],
  ) {
    this.spelt = new Set(sources.map((test) => flat(wholeTitleOf(test)).trim()));
    const add = (index: Map<string, ReportedTest[]>, key: string, run: ReportedTest) =>
      index.get(key)?.push(run) ?? index.set(key, [run]);
    for (const run of reported) {
      add(this.byTitle, flat(run.name).trim(), run);
      add(this.byFunction, functionIn(run.name), run);
    }
  }

  of(test: SourceTest): ReportedTest[] {
    const isHere = (run: ReportedTest) => this.isInFile(run, test);
    if (test.fact.node.kind === 'function') {
      const named = [...(this.byFunction.get(test.name) ?? []), ...this.titled(test.displayName ?? '')];
      return [...new Set(named)].filter((run) => isHere(run) && this.isInClass(run, test));
    }
    const runs = this.titled(wholeTitleOf(test)).filter(isHere);
    if (runs.length > 0 || test.groups.length === 0) return runs;
    // Some reporters give the title alone, and its groups as the class.
    const groups = flat(test.groups.at(-1) ?? '');
    return this.titled(test.name).filter(
      (run) => isHere(run) && (Boolean(run.file) || flat(run.group).includes(groups)),
    );
  }

  private titled(title: string): ReportedTest[] {
    const exact = title && this.byTitle.get(flat(title).trim());
    const parts = title.trim().replaceAll('%%', '%').split(PLACEHOLDER).map(flat);
    if (exact || parts.length < 2 || parts.length > LONGEST_TEMPLATE || !/\p{L}{2}/u.test(parts.join('')))
      return exact || [];
    const runs: ReportedTest[] = [];
    for (const [name, each] of this.byTitle) if (fitsTemplate(name, parts) && !this.spelt.has(name)) runs.push(...each);
    return runs;
  }

  private isInFile(run: ReportedTest, { path }: SourceTest): boolean {
    const { ext, base, name } = posix.parse(path);
    const spellings = filesNamedBy(run, ext, base);
    const files = spellings.flatMap((spelling) => this.paths.possible(spelling));
    if (files.length > 0 || spellings.length === 0) return spellings.length === 0 || files.includes(path);
    // A compiled test has another folder and extension than its source.
    return ext !== '.go' && spellings.some((each) => posix.parse(each.replaceAll('\\', '/')).name === name);
  }

  private isInClass({ group, name }: ReportedTest, { groups }: SourceTest): boolean {
    const own = groups.at(-1);
    const names = `${group}.${name}`.split(/[^\p{L}\p{N}_]+/u);
    // A class's display name has spaces, and cannot be held against the class's own.
    return own === undefined || group === '' || group.includes(' ') || names.includes(own);
  }
}
