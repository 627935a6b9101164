import type { FileVersion } from '../../domain/change.ts';
import type { FileCoverage } from '../../domain/test-results.ts';
import type { Evidence } from '../../domain/verdict.ts';
import type { Codebase } from '../code/codebase.ts';
import { allOfKind } from '../code/file-facts.ts';
import { endLineOf, lastName } from '../code/syntax.ts';

/** Lines that more tests than this run are on a common path, and tie none of them to a criterion. */
export const FEW_RUNNERS = 3;

/**
 * A pull request's workflow tests its merge with the base, and a report on disk may be old. Either can number the
 * lines differently, which shows in lines past the end, or in blank ones where the tool lists only statements.
 */
export function fitsFile({ ran, missed, inRanges }: FileCoverage, { lines }: FileVersion): boolean {
  const listed = [...ran, ...missed];
  const listsAll = listed.length >= lines.length;
  // An empty module, and the end after the last line feed, may count as a line.
  if (listed.some((number) => number > lines.length + 1)) return false;
  return Boolean(inRanges) || listsAll || listed.every((number) => lines[number - 1]?.trim() !== '');
}

/** The lines among these that run only when a function is called. Loading a file runs all the others. */
function linesOfBodies(file: FileVersion, first: number, last: number): number[] {
  const lines = new Set<number>();
  const functions = allOfKind(file, 'function').filter(({ node }) => node.line <= last && node.endLine >= first);
  for (const { node } of functions) {
    const [start, end] = [node.body?.[0], node.body?.at(-1)];
    if (!start || !end) continue;
    // Where only a function's head is cited, its body speaks for it.
    const [from, to] = start.line > last ? [start.line, endLineOf(end)] : [first, last];
    for (let line = Math.max(from, start.line, node.line + 1); line <= Math.min(to, endLineOf(end)); line++)
      lines.add(line);
  }
  return [...lines];
}

/** What the coverage reports say of the lines of a change. */
export class LineCoverage {
  /** The changed files whose coverage is of another version of them. */
  readonly misfits: string[];
  private readonly byPath = new Map<string, FileCoverage[]>();

  constructor(
    reported: readonly FileCoverage[],
    private readonly code: Codebase,
  ) {
    const misfits = new Set<string>();
    for (const coverage of reported) {
      const { path } = coverage;
      const file = code.file(path);
      if (file && !fitsFile(coverage, file)) misfits.add(path);
      else this.byPath.set(path, [...(this.byPath.get(path) ?? []), coverage]);
    }
    this.misfits = [...misfits];
    for (const path of misfits) this.byPath.delete(path);
  }

  /** Whether any of the cited lines ran. Null where no report lists one. */
  executed(evidence: Evidence | undefined): boolean | null {
    const places = this.placesOf(evidence);
    if (places.some(({ report, has }) => report.ran.some(has))) return true;
    return places.some(({ report, has }) => report.missed.some(has)) ? false : null;
  }

  /** The ids of the tests that ran any of the cited lines. Null where the reports do not tell tests apart. */
  testsRunning(evidence: Evidence | undefined): string[] | null {
    const places = this.placesOf(evidence).filter(({ report }) => report.byTest);
    const ids = places.flatMap(({ report: { byTest = {} }, has }) =>
      Object.keys(byTest).filter((id) => byTest[id]?.some(has)),
    );
    return places.length > 0 ? [...new Set(ids)] : null;
  }

  /** Each report of the cited lines. A constant runs, in this sense, where it is used. */
  private placesOf(evidence: Evidence | undefined): { report: FileCoverage; has(line: number): boolean }[] {
    if (evidence?.role !== 'code' || evidence.side !== 'head' || this.byPath.size === 0) return [];
    const { path, symbol, start_line: first, end_line: last } = evidence;
    const file = this.code.file(path);
    if (!file || first === null || last === null) return [];
    const reportsOf = (where: FileVersion, numbers: number[]) => {
      const lines = new Set(numbers);
      const reports = lines.size > 0 ? (this.byPath.get(where.path) ?? []) : [];
      return reports.map((report) => ({ report, has: (line: number) => lines.has(line) }));
    };
    if (!file.facts)
      return reportsOf(
        file,
        Array.from({ length: last - first + 1 }, (_, at) => first + at),
      );
    const lines = linesOfBodies(file, first, last);
    if (lines.length > 0) return reportsOf(file, lines);
    return this.code
      .usesOf(lastName(symbol ?? ''))
      .filter((use) => this.code.roleOf(use.file) === 'code')
      .flatMap((use) => reportsOf(use.file, linesOfBodies(use.file, use.node.line, use.node.line)));
  }
}
