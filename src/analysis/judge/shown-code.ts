import type { DiffFile, DiffLine } from './diff-lines.ts';
import type { Excerpt } from './excerpts.ts';

const GAP = '⋮';
const ROLE_ORDER = ['code', 'config', 'test', 'docs'];

const headingOf = ({ role, path, status }: DiffFile) => `@ ${role} ${JSON.stringify(path)} (${status})`;
const textOf = ({ mark, text }: DiffLine) => `${mark} ${text}`;

/** The lines that a model is shown, within a limit in bytes. */
export class ShownCode {
  private readonly places = new Map<DiffFile, Set<number>>();
  private used = 0;

  constructor(private readonly limit: number) {}

  /** Adds an excerpt whole, unless that would fill more than this share of the limit. */
  add({ file, places }: Excerpt, share = 1): boolean {
    const shown = this.places.get(file) ?? new Set();
    const fresh = [...new Set(places)].filter((place) => !shown.has(place) && file.lines[place]?.text);
    if (fresh.length === 0) return true;
    const lines = fresh.flatMap((place) => file.lines[place] ?? []).map(textOf);
    const size = Buffer.byteLength([shown.size > 0 ? GAP : headingOf(file), ...lines, GAP].join('\n'));
    if (this.used + size > this.limit * share) return false;
    this.used += size;
    for (const place of fresh) shown.add(place);
    this.places.set(file, shown);
    return true;
  }

  has({ file, places }: Excerpt): boolean {
    return places.every((place) => this.places.get(file)?.has(place) || !file.lines[place]?.text);
  }

  /** Code before tests and changed files before others, each as its unbroken runs of lines. */
  files(): { file: DiffFile; runs: DiffLine[][] }[] {
    const rank = ({ role, status }: DiffFile) => 2 * ROLE_ORDER.indexOf(role) + Number(status === 'unchanged');
    const files = [...this.places.keys()].sort((a, b) => rank(a) - rank(b) || Number(a.path > b.path) - 0.5);
    return files.map((file) => {
      const runs: DiffLine[][] = [[]];
      file.lines.forEach((line, place) => {
        if (this.places.get(file)?.has(place)) runs.at(-1)?.push(line);
        else if (line.text && runs.at(-1)?.length) runs.push([]);
      });
      return { file, runs: runs.filter((run) => run.length > 0) };
    });
  }

  toString(): string {
    const joined = (runs: DiffLine[][]) => runs.map((run) => run.map(textOf).join('\n')).join(`\n${GAP}\n`);
    return this.files()
      .map(({ file, runs }) => `${headingOf(file)}\n${joined(runs)}`)
      .join('\n\n');
  }
}
