import { posix } from 'node:path';

const MANIFEST =
  /^(?:package\.json|pyproject\.toml|setup\.(?:py|cfg)|requirements\.txt|go\.mod|pom\.xml|build\.gradle(?:\.kts)?|Cargo\.toml|Gemfile|composer\.json|.*\.[cf]sproj)$/;
const DEPENDENCIES = new Set(['node_modules', 'site-packages', 'dist-packages']);

interface Candidate {
  path: string;
  /** Compared from the left: the segments shared, whether the report lies in its project, and whether it is whole. */
  rank: number[];
}

const segmentsOf = (path: string): string[] =>
  posix
    .normalize(path.normalize().replaceAll('\\', '/'))
    .split('/')
    .filter((segment) => segment !== '' && segment !== '.' && segment !== '..');

const compare = (a: Candidate, b: Candidate): number =>
  b.rank.map((value, at) => value - (a.rank[at] ?? 0)).find((difference) => difference !== 0) ?? 0;

/** Maps the paths in a report, which are those of another machine, a subproject or a Go module, onto a repository. */
export class ReportPaths {
  private readonly byName = new Map<string, string[]>();
  private readonly projects = new Set(['']);
  private readonly modules: [module: string, folder: string][];

  /** `goModules` gives the folder of each module path that a `go.mod` declares. */
  constructor(treePaths: readonly string[], goModules: ReadonlyMap<string, string> = new Map()) {
    for (const path of treePaths) {
      const name = posix.basename(path).normalize();
      if (!this.byName.get(name)?.push(path)) this.byName.set(name, [path]);
      if (MANIFEST.test(name)) this.projects.add(segmentsOf(path).slice(0, -1).join('/'));
    }
    this.modules = [...goModules].sort(([a], [b]) => b.length - a.length);
  }

  /** The file that ends most like one of the spellings. Null if there is none, or if two fit equally well. */
  resolve(spellings: readonly string[], report = ''): string | null {
    const near = `/${segmentsOf(report).join('/')}`;
    const [best, ...others] = spellings.flatMap((spelling) => this.candidates(spelling, near)).sort(compare);
    const isTied = best && others.some((other) => other.path !== best.path && compare(best, other) === 0);
    return best && !isTied ? best.path : null;
  }

  /** Every file that a spelling may mean. */
  possible(spelling: string): string[] {
    const all = this.candidates(spelling, '');
    const most = all.reduce((longest, { rank: [shared = 0] }) => Math.max(longest, shared), 0);
    return all.filter(({ rank: [shared] }) => shared === most).map(({ path }) => path);
  }

  private candidates(spelling: string, near: string): Candidate[] {
    const [module, folder] = this.modules.find(([name]) => spelling.startsWith(`${name}/`)) ?? [];
    const reported = segmentsOf(module ? `${folder}/${spelling.slice(module.length)}` : spelling);
    return (this.byName.get(reported.at(-1) ?? '') ?? []).flatMap((path) => {
      const own = path.normalize().split('/');
      let shared = 1;
      while (shared < own.length && own.at(-shared - 1) === reported.at(-shared - 1)) shared++;
      const [root, rest] = [own.slice(0, -shared).join('/'), reported.slice(0, -shared)];
      if (module ? root !== '' || rest.length > 0 : rest.some((segment) => DEPENDENCIES.has(segment))) return [];
      // A name alone, in two different folders, is as likely to be another file.
      if (shared === 1 && rest.length > 0 && !this.projects.has(root)) return [];
      return [{ path, rank: [shared, Number(root !== '' && near.includes(`/${root}/`)), Number(root === '')] }];
    });
  }
}
