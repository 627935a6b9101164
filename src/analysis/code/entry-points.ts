import type { Callable, Class } from '../../domain/syntax-facts.ts';
import type { Codebase } from './codebase.ts';
import { indexOf } from './definitions.ts';
import type { Fact } from './file-facts.ts';
import { familyOf } from './modules.ts';
import { lastName, nameUsedBy } from './syntax.ts';

export type Unit = Fact<Callable | Class>;

/** Decorators that register nothing. */
const PLAIN_DECORATOR =
  /^(?:staticmethod|classmethod|dataclass|lru_cache|cache|wraps|contextmanager|Transactional|SuppressWarnings|Deprecated|Nullable|Override|inline|must_use|derive|allow)$/;
/** Names that a runtime or a common library calls. */
const HOOK =
  /^(?:__\w+|main|Main|init|initialize|constructor|setup|(?:lambda_)?handler|to_?(?:String|JSON|s|h|str)|equals|hashCode|String|Error|Unwrap|Is|ServeHTTP|(?:Un)?[mM]arshal\w+|Len|Less|Swap|Read|Write|Close|Scan|Value|TableName|(?:Before|After)[A-Z]\w+|Dispose\w*|Invoke(?:Async)?|Configure\w*|GET|POST|PUT|PATCH|DELETE|loader|action|up|down|upgrade|downgrade|Meta|Config|(?:ng)?On[A-Z]\w+|(?:visit|do|on|cmd|clean|resolve|pytest)_\w+)$/;
const ACCESSOR = /^(?:[gs]et|is)[A-Z]/;
/** Frameworks and people run what is in these, by its path. */
const RUN_BY_PATH =
  /(?:^|\/)(?:pages|migrations?|migrate|scripts?|bin|examples?|samples?|bench\w*|plugins)\/|[[+$]|(?:^|\/)(?:route|page|layout|middleware)\.[jt]sx?$|\.(?:stories|d)\.\w+$|\.(?:pyi|h|hpp|sh|bash)$/;
const PACKAGE_ENTRY = /(?:^|\/)(?:index|__init__|lib|mod|public-api)\.\w+$/;
const PROGRAM_ENTRY =
  /(?:^|\/)(?:main|__main__|app|server|routes|router|manage|wsgi|asgi|cli|Program|Startup|Main|App|Routes|Router|Server|\w*Application)\.(?:[cm]?[jt]sx?|py|go|rs|rb|php|java|kt|cs|c|cpp)$/;
const NOT_THE_PRODUCT =
  /(?:^|[/.-])(?:tests?|examples?|samples?|demos?|docs?|bench\w*|tools|scripts|fixtures|testdata)\//i;

export const classOf = ({ owner }: Fact): Class | null => (owner?.node.kind === 'class' ? owner.node : null);

export const isMethod = (unit: Unit): boolean =>
  unit.node.kind === 'function' && (classOf(unit) !== null || unit.node.receiver !== undefined);

export const modifiersOf = ({ node, parent }: Unit): string[] =>
  (parent?.node.kind === 'assign' ? parent.node.modifiers : node.modifiers) ?? [];

export const marksOf = ({ decorators = [] }: Callable | Class): string[] =>
  decorators.map((mark) => lastName(nameUsedBy(mark) ?? ''));

/** No code outside its own file or package can name it. */
export function isPrivate(unit: Unit): boolean {
  const { node, file, owner } = unit;
  const [name = '', modifiers, family] = [node.name, modifiersOf(unit), familyOf(file.path)];
  if (modifiers.includes('private') || name.startsWith('#') || owner?.node.kind === 'function') return true;
  if (family === 'go') return /^[a-z_]/.test(name);
  if (family === 'py') return name.startsWith('_');
  if (family === 'rs') return !modifiers.includes('pub');
  return family === 'ts' && !owner && !modifiers.includes('export') && indexOf(file).imports.length > 0;
}

/** It may stand in for another method, and so be called under that one's name. */
export function mayOverride(unit: Unit): boolean {
  const { node, file } = unit;
  if (modifiersOf(unit).includes('override') || marksOf(node).includes('Override')) return true;
  const marked = familyOf(file.path) === 'java';
  return !marked && (classOf(unit)?.bases.length ?? 0) > 0 && !modifiersOf(unit).includes('private');
}

/** A framework or a runtime calls it, so that no code needs to. */
export function isCalledFromOutside(unit: Unit): boolean {
  const { node, file, parent } = unit;
  const [name = '', modifiers] = [node.name, modifiersOf(unit)];
  if (marksOf(node).some((mark) => !PLAIN_DECORATOR.test(mark)) || HOOK.test(name) || name === classOf(unit)?.name)
    return true;
  if (modifiers.some((word) => ['default', 'get', 'set', 'extern', 'partial'].includes(word))) return true;
  // An entry of an object goes wherever the object goes.
  if (parent && !['class', 'function', 'assign'].includes(parent.node.kind)) return true;
  if (parent?.node.kind === 'assign' && nameUsedBy(parent.node.target) !== name) return true;
  if (node.kind === 'function' && isMethod(unit) && ACCESSOR.test(name) && (node.body?.length ?? 0) <= 1) return true;
  return !isPrivate(unit) && RUN_BY_PATH.test(file.path);
}

const programs = new WeakMap<Codebase, Map<string, boolean>>();

/** The repository holds a program in this file's language, so it is more than a library. */
function holdsProgram(path: string, code: Codebase): boolean {
  const known = programs.get(code) ?? new Map<string, boolean>();
  programs.set(code, known);
  const found =
    known.get(familyOf(path)) ??
    code.modules.relatives(path).some((other) => PROGRAM_ENTRY.test(other) && !NOT_THE_PRODUCT.test(other));
  known.set(familyOf(path), found);
  return found;
}

/** Code in other repositories may call it. */
export function isPackageExport(unit: Unit, code: Codebase): boolean {
  const { node, file, owner } = unit;
  if (isPrivate(unit) || /(?:^|\/)internal\//.test(file.path)) return false;
  if (!holdsProgram(file.path, code) || /(?:^|\/)(?:sdk|pkg)\//.test(file.path)) return true;
  const name = (owner ?? unit).node.name ?? node.name;
  const exports = (entry: typeof file) =>
    entry === file ||
    indexOf(entry).imports.some(
      ({ from, names, exported }) =>
        (exported || entry.path.endsWith('.py')) &&
        names.some(([each]) => each === name || each === '*') &&
        code.modules.resolve(from, entry.path).includes(file.path),
    );
  return code.files.some(
    (entry) =>
      PACKAGE_ENTRY.test(entry.path) && !code.usesOf('listen').some((use) => use.file === entry) && exports(entry),
  );
}

/** The index files of the folders above a path, which may export what it declares. */
export const packageEntriesOver = (path: string, code: Codebase): string[] =>
  code.modules
    .relatives(path)
    .filter((other) => PACKAGE_ENTRY.test(other) && path.startsWith(other.replace(/[^/]*$/, '')));
