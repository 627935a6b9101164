import { InputError } from '../../domain/errors.ts';
import type { PullFiles } from '../../domain/tracker.ts';
import { type ListedSpec, listSpecs, placeAmong } from '../../tickets/specs/catalogue.ts';
import type { SpecFile, SpecLayout } from '../../tickets/specs/layout.ts';
import { markdownAt } from '../../tickets/specs/layouts/markdown.ts';
import { LAYOUTS } from '../../tickets/specs/layouts.ts';
import { namesOf, type SpecNames } from '../../tickets/specs/names.ts';
import { readSpec } from '../../tickets/specs/read-spec.ts';
import type { SpecVersions } from '../../tickets/specs/scope.ts';
import { matchesGlob } from '../git/files/glob.ts';

/** The specs of one change's two commits. */
export interface RepositorySpecs {
  layouts: readonly SpecLayout[];
  all: ListedSpec[];
  names: SpecNames;
  changedPaths: string[];
  /** Those that are still there at the head, with a file that the change touches. */
  touched: ListedSpec[];
  versionsOf(spec: ListedSpec): Promise<SpecVersions>;
}

export function layoutsFor(patterns: readonly string[]): SpecLayout[] {
  const isSpec = (path: string): boolean =>
    patterns.some((glob) => matchesGlob(glob, path) || matchesGlob(`${glob.replace(/\/$/, '')}/**`, path));
  return [...LAYOUTS, markdownAt(isSpec)];
}

async function filesAt(files: PullFiles, side: 'base' | 'head', paths: readonly string[]): Promise<SpecFile[]> {
  const found = paths.length > 0 ? await files.read(paths, side) : [];
  return found.map(({ path, lines }) => ({ path, text: `${lines.join('\n')}\n`.normalize() }));
}

export function unlessBadInput(error: unknown): null {
  if (error instanceof InputError) return null;
  throw error;
}

export async function openSpecs(files: PullFiles, patterns: readonly string[]): Promise<RepositorySpecs> {
  const layouts = layoutsFor(patterns);
  const [changedPaths, paths] = await Promise.all([files.changed(), files.list()]);
  const [atBase, atHead] = [listSpecs(layouts, paths.base), listSpecs(layouts, paths.head)];
  const headRoots = new Set(atHead.map(({ root }) => root));
  const gone = atBase.filter(({ root }) => !headRoots.has(root));
  // Deleting a spec is no way out of it: a change that names it is held to the base's text.
  const headNames = new Set(atHead.map(({ name }) => name));
  const deleted = gone.filter(({ name }) => !headNames.has(name));

  async function readVersions(spec: ListedSpec): Promise<SpecVersions> {
    const { layout, name } = spec;
    const before = atBase.find(({ root }) => root === spec.root) ?? gone.find((moved) => moved.name === name);
    const earlierPaths = spec.paths.flatMap((path) => layout.earlierCriteriaIn?.(path) ?? []);
    const [head, base, earlier] = await Promise.all([
      filesAt(files, deleted.includes(spec) ? 'base' : 'head', spec.paths),
      filesAt(files, 'base', before?.paths ?? []),
      filesAt(files, 'base', earlierPaths),
    ]);
    const unread = spec.paths.find((path) => !head.some((file) => file.path === path));
    if (unread) throw new InputError(`Cannot read ${unread}. A spec must be a text file of at most 500 KB.`);
    // The author may be repairing a spec that could not be read at the base.
    const readBase = (found: SpecFile[]) => (found.length ? readSpec(layout, name, found).catch(unlessBadInput) : null);
    return {
      head: await readSpec(layout, name, head),
      base: await readBase(base),
      earlier: (await readBase(earlier))?.ticket.asks.map(({ text }) => text) ?? [],
    };
  }

  const read = new Map<ListedSpec, Promise<SpecVersions>>();
  function versionsOf(spec: ListedSpec): Promise<SpecVersions> {
    const versions = read.get(spec) ?? readVersions(spec);
    read.set(spec, versions);
    return versions;
  }

  const all = [...atHead, ...deleted];
  const changedRoots = new Set(changedPaths.map((path) => placeAmong(layouts, path)?.root));
  const touched = atHead.filter(({ root }) => changedRoots.has(root));
  return { layouts, all, names: namesOf(layouts, all), changedPaths, touched, versionsOf };
}
