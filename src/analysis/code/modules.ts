import { posix } from 'node:path';
import { addTo } from './add-to.ts';

const FAMILIES = [
  ['ts', 'tsx', 'mts', 'cts', 'js', 'jsx', 'mjs', 'cjs', 'vue', 'svelte', 'astro'],
  ['ex', 'exs'],
  ['java', 'kt', 'scala', 'groovy'],
  ['c', 'h', 'cc', 'cpp', 'cxx', 'hpp', 'hh', 'm', 'mm'],
];
const INDEX_FILE = /\/(?:index|__init__|mod)$/;
const MAX_PATHS = 40;

/** The same for files whose code can use each other's: `ts` for all scripts, and otherwise mostly the extension. */
export function familyOf(path: string): string {
  const extension = posix.extname(path).slice(1).toLowerCase();
  return FAMILIES.find((family) => family.includes(extension))?.[0] ?? extension;
}

/** In these languages, a name from another file is always imported. */
export const importsAllNames = (path: string): boolean => ['ts', 'py'].includes(familyOf(path));

const withoutExtension = (path: string): string => path.replace(/(?:\.d)?\.\w+$/, '');

/** A Go package is a folder. Elsewhere a module is a file, or a folder's index file. */
const moduleOf = (path: string): string =>
  path.endsWith('.go') ? posix.dirname(path) : withoutExtension(path).replace(INDEX_FILE, '');

const endsWith = (path: string, end: string): boolean => `/${path}`.endsWith(`/${end}`);

/** Those that share more folders with `path` come first. */
export function nearestTo(path: string, paths: readonly string[]): string[] {
  const folders = path.split('/').slice(0, -1);
  const distance = (other: string) => {
    const others = other.split('/').slice(0, -1);
    const parting = folders.findIndex((folder, at) => folder !== others[at]);
    const shared = parting < 0 ? folders.length : parting;
    return (folders.length - shared) * 100 + others.length - shared;
  };
  const measured = paths.map((other) => ({ other, distance: distance(other) }));
  return measured.sort((a, b) => a.distance - b.distance).map(({ other }) => other);
}

/** Finds the files behind an import from their paths alone, without any build settings. */
export class Modules {
  private readonly byFamily = new Map<string, string[]>();
  private readonly byLastName = new Map<string, string[]>();
  private readonly resolved = new Map<string, string[]>();

  constructor(private readonly paths: readonly string[]) {}

  /** Every path in the same family of languages. */
  relatives(path: string): string[] {
    const family = familyOf(path);
    let relatives = this.byFamily.get(family);
    if (!relatives) {
      const extensions = (FAMILIES.find(([first]) => first === family) ?? [family]).map((each) => `.${each}`);
      relatives = this.paths.filter((other) => extensions.some((extension) => other.endsWith(extension)));
      this.byFamily.set(family, relatives);
      for (const other of relatives) addTo(this.byLastName, `${family} ${posix.basename(moduleOf(other))}`, other);
    }
    return relatives;
  }

  /** The files that `from` may mean in the file at `importer`, nearest first. */
  resolve(from: string, importer: string): string[] {
    const key = `${posix.dirname(importer)} ${familyOf(importer)} ${from}`;
    const found = this.resolved.get(key) ?? nearestTo(importer, this.candidates(from, importer)).slice(0, MAX_PATHS);
    this.resolved.set(key, found);
    return found;
  }

  private candidates(from: string, importer: string): string[] {
    const family = familyOf(importer);
    const named = (module: string, fits: (other: string) => boolean) => {
      this.relatives(importer);
      return (this.byLastName.get(`${family} ${posix.basename(module)}`) ?? []).filter((path) => fits(moduleOf(path)));
    };
    if (family === 'go')
      return named(from, (other) => endsWith(from, other)).filter((path) => !path.endsWith('_test.go'));
    const module = asPath(from, family);
    if (module.startsWith('.')) {
      const exact = posix.join(posix.dirname(importer), module).replace(INDEX_FILE, '').replace(/\/$/, '');
      return named(exact, (other) => other === exact);
    }
    // A script's bare name is a package.
    if (family === 'ts' && !from.includes('/')) return [];
    return named(module, (other) => endsWith(other, module));
  }
}

function asPath(from: string, family: string): string {
  if (family === 'ts') return from.replace(/\.[cm]?[jt]sx?$/, '').replace(/^[@~#$]\w*\//, '');
  if (from.includes('/') || family === 'c') return withoutExtension(from);
  const dots = from.match(/^\.*/)?.[0].length ?? 0;
  const parts = from.split(/\.|::|\\/).filter((part) => part && !/^(?:crate|self|super|App)$/.test(part));
  return (dots > 0 ? `./${'../'.repeat(dots - 1)}` : '') + parts.join('/');
}
