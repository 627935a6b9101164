import type { FileVersion } from '../../domain/change.ts';
import { onceForEach } from '../once-for-each.ts';
import type { Codebase } from './codebase.ts';
import { indexOf } from './definitions.ts';
import { familyOf } from './modules.ts';
import { nameUsedBy } from './syntax.ts';
import { classOf, decoratorNames, isMethod, isPrivate, modifiersOf, type Unit } from './units.ts';

/** Decorators that register nothing, such as those that check a permission. */
const PLAIN_DECORATOR =
  /^(?:staticmethod|classmethod|dataclass|lru_cache|cache|wraps|contextmanager|Transactional|SuppressWarnings|Deprecated|Nullable|Override|inline|must_use|derive|allow)$|^(?:requires?|needs)_|_required$|^(?:PreAuthorize|Secured|retry|atomic)$/;
/** Names that a runtime or a common library calls. */
const HOOK =
  /^(?:__\w+|main|Main|init|initialize|constructor|setup|(?:lambda_)?handler|to_?(?:String|JSON|s|h|str)|equals|hashCode|String|Error|Unwrap|Is|ServeHTTP|(?:Un)?[mM]arshal\w+|Len|Less|Swap|Read|Write|Close|Scan|Value|TableName|(?:Before|After)[A-Z]\w+|Dispose\w*|Invoke(?:Async)?|Configure\w*|GET|POST|PUT|PATCH|DELETE|loader|action|up|down|upgrade|downgrade|Meta|Config|ng[A-Z]\w+|on_(?:get|post|put|patch|delete)|(?:visit|do|pytest)_\w+)$/;
const ACCESSOR = /^(?:[gs]et|is)[A-Z]/;
/** Frameworks and people run what is in these, by its path. */
const RUN_BY_PATH =
  /(?:^|\/)(?:pages|migrations?|migrate|scripts?|bin|examples?|samples?|bench\w*|plugins)\/|[[+$]|(?:^|\/)(?:route|page|layout|middleware)\.[jt]sx?$|\.(?:stories|d)\.\w+$|\.(?:pyi|h|hpp|sh|bash)$/;
const PACKAGE_ENTRY = /(?:^|\/)(?:index|__init__|lib|mod|public-api)\.\w+$/;
const PROGRAM_ENTRY =
  /(?:^|\/)(?:[mM]ain|__main__|[aA]pp|[sS]erver|manage|[wa]sgi|cli|Program|Startup|\w*Application)\.\w+$/;
const PART_OF_A_SERVICE =
  /(?:^|\/)(?:[rR]oute[rs]|[sS]cheduler|[jJ]obs|[eE]ndpoints|[wW]iring|\w+(?:Controller|_controller|Routes|App))\.\w+$/;
const LIBRARY_MARKS: [family: string, path: RegExp][] = [
  ['rb', /\.gemspec$/],
  ['cs', /\.nuspec$/],
  ['swift', /\.podspec$/],
];
const NOT_THE_PRODUCT =
  /(?:^|[/.-])(?:tests?|examples?|samples?|demos?|docs?|bench\w*|tools|scripts|fixtures|testdata)\//i;

export const isRunByItsPath = (path: string): boolean => RUN_BY_PATH.test(path) || PROGRAM_ENTRY.test(path);

/** Libraries that map objects to JSON or to rows call these. */
function isAccessor(unit: Unit): boolean {
  const { node } = unit;
  if (node.kind !== 'function' || !isMethod(unit) || !ACCESSOR.test(node.name ?? '')) return false;
  return (node.body?.length ?? 0) <= 1 && node.parameters.length === Number(node.name?.startsWith('set'));
}

/** A framework or a runtime calls it, so that no code needs to. */
export function isCalledFromOutside(unit: Unit): boolean {
  const { node, file, parent } = unit;
  const [name = '', modifiers] = [node.name, modifiersOf(unit)];
  if (
    decoratorNames(node).some((mark) => !PLAIN_DECORATOR.test(mark)) ||
    HOOK.test(name) ||
    name === classOf(unit)?.name
  )
    return true;
  if (modifiers.some((word) => ['default', 'get', 'set', 'extern', 'partial'].includes(word))) return true;
  // An entry of an object goes wherever the object goes.
  if (parent && !['class', 'function', 'assign'].includes(parent.node.kind)) return true;
  if (parent?.node.kind === 'assign' && nameUsedBy(parent.node.target) !== name) return true;
  return isAccessor(unit) || (!isPrivate(unit) && RUN_BY_PATH.test(file.path));
}

/** The languages in which the repository holds a program, and so is more than a library. */
const programs = onceForEach(({ change: { treePaths } }: Codebase) => {
  const own = (pattern: RegExp) => treePaths.filter((path) => pattern.test(path) && !NOT_THE_PRODUCT.test(path));
  const families = new Set([...own(PROGRAM_ENTRY), ...own(PART_OF_A_SERVICE)].map(familyOf));
  for (const [family, mark] of LIBRARY_MARKS) if (own(mark).length > 0) families.delete(family);
  return families;
});

/** An index file that starts a server is a program's, and no package's. */
const packageEntries = onceForEach((code: Codebase) => {
  const servers = code.usesOf('listen').map(({ file }) => file);
  return code.files.filter((file) => PACKAGE_ENTRY.test(file.path) && !servers.includes(file));
});

/** Code in other repositories may use this public name: it is a library's, or a package's index passes it on. */
export function isExportedFrom(file: FileVersion, name: string, code: Codebase): boolean {
  if (/(?:^|\/)internal\//.test(file.path)) return false;
  if (!programs(code).has(familyOf(file.path)) || /(?:^|\/)(?:sdk|pkg)\//.test(file.path)) return true;
  const passesOn = (entry: FileVersion) =>
    indexOf(entry).imports.some(
      ({ from, names, exported }) =>
        (exported || entry.path.endsWith('.py')) &&
        names.some(([each]) => each === name || each === '*') &&
        code.modules.resolve(from, entry.path).includes(file.path),
    );
  return packageEntries(code).some((entry) => entry === file || passesOn(entry));
}

export const isPackageExport = (unit: Unit, code: Codebase): boolean =>
  !isPrivate(unit) && isExportedFrom(unit.file, (unit.owner ?? unit).node.name ?? '', code);

/** The index files of the folders above a path, which may export what it declares. */
export const packageEntriesOver = (path: string, code: Codebase): string[] =>
  code.modules
    .relatives(path)
    .filter((other) => PACKAGE_ENTRY.test(other) && path.startsWith(other.replace(/[^/]*$/, '')));
