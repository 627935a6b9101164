import type { Change, FileVersion, Role } from '../../domain/change.ts';
import type { Callable, Syntax } from '../../domain/syntax-facts.ts';
import { onceForEach } from '../once-for-each.ts';
import { joinLists } from './add-to.ts';
import {
  type Definition,
  declaredAround,
  declaredIn,
  importedFrom,
  indexOf,
  isMember,
  nestedIn,
  SELF,
} from './definitions.ts';
import { type Fact, factOf } from './file-facts.ts';
import { familyOf, importsAllNames, Modules } from './modules.ts';
import { allNodes, lastName, nameUsedBy } from './syntax.ts';
import { usesIn } from './uses.ts';
import { computed, type Value } from './values.ts';

/** How many constants in a row are followed. */
const MAX_HOPS = 8;

const modulesOf = onceForEach((treePaths: readonly string[]) => new Modules(treePaths));

/** The head of a change, as far as it was read: the changed files, and those that `searchesFor` asked for. */
export class Codebase {
  readonly files: FileVersion[] = [];
  readonly modules: Modules;
  private readonly byPath = new Map<string, { file: FileVersion; role: Role }>();
  private readonly values = new Map<Syntax, Value>();
  private readonly foreign = new Map<string, Definition[]>();
  private readonly called = new Map<Syntax, Fact<Callable>[]>();
  private definitions: Map<string, Definition[]> | undefined;
  private uses: Map<string, Fact[]> | undefined;

  constructor(readonly change: Change) {
    for (const { head, role } of change.files) if (head) this.byPath.set(head.path, { file: head, role });
    for (const file of change.related ?? []) this.byPath.set(file.path, { file, role: file.role });
    for (const { file } of this.byPath.values()) this.files.push(file);
    this.modules = modulesOf(change.treePaths);
  }

  file(path: string): FileVersion | undefined {
    return this.byPath.get(path)?.file;
  }

  roleOf({ path }: FileVersion): Role {
    return this.byPath.get(path)?.role ?? 'code';
  }

  /** What a dotted name means in a file, by scopes and imports. `at` is a node that gives the scope. */
  definitionsOf(dotted: string, file: FileVersion, at?: Syntax): Definition[] {
    const [first = '', ...rest] = dotted.replace(SELF, '').split('.');
    const declared = SELF.test(dotted)
      ? (indexOf(file).definitions.get(first) ?? []).filter(isMember)
      : declaredAround(first, file, at && factOf(at, file));
    if (declared) return nestedIn(declared, rest);
    const key = `${file.path} ${dotted}`;
    if (!this.foreign.has(key)) {
      // Files that import a name from each other define it nowhere.
      this.foreign.set(key, []);
      this.foreign.set(key, this.definedElsewhere(dotted, file));
    }
    return this.foreign.get(key) ?? [];
  }

  /** Whatever has this name, in any scope of any file. */
  definitionsNamed(name: string): Definition[] {
    this.definitions ??= joinLists(this.files.map((file) => indexOf(file).definitions));
    return this.definitions.get(name) ?? [];
  }

  /** The one expression that a name, or an entry of a table, stands for. Null if it is assigned twice or unknown. */
  expressionOf(node: Syntax, file: FileVersion): Fact | null {
    const key =
      node.kind === 'member' && node.of.kind === 'name' ? `${node.of.name}.${this.valueOf(node.key, file)}` : null;
    const name = node.kind === 'name' ? node.name : key;
    const [only, second] = name ? this.definitionsOf(name, file, node) : [];
    if (!only || second || (only.node.kind !== 'pair' && only.node.kind !== 'assign')) return null;
    const fixed = only.node.kind === 'pair' || only.node.op === '=';
    return (fixed && only.node.value && factOf(only.node.value, only.file)) || null;
  }

  /** Through constants, imports and arithmetic. An environment variable gives its default. */
  valueOf(node: Syntax, file: FileVersion, hops = 0): Value {
    if (this.values.has(node) || hops > MAX_HOPS) return this.values.get(node);
    // A definition that leads back to itself has no value.
    this.values.set(node, undefined);
    const defined = this.expressionOf(node, file);
    const value = defined
      ? this.valueOf(defined.node, defined.file, hops + 1)
      : computed(node, (part) => this.valueOf(part, file, hops));
    this.values.set(node, value);
    return value;
  }

  /** The functions that a call or a name may mean. Types are not known, so a method is found by its name alone. */
  functionsMeantBy(node: Syntax, file: FileVersion): Fact<Callable>[] {
    const name = nameUsedBy(node);
    if (!name) return [];
    const exact = this.definitionsOf(name, file, node);
    const loose = exact.length === 0 && node.kind === 'call' && (name.includes('.') || !importsAllNames(file.path));
    const found = loose ? this.definitionsNamed(lastName(name)).filter(isMember) : exact;
    return found.filter((each): each is Fact<Callable> => each.node.kind === 'function');
  }

  /** The functions that this code calls or passes on, and theirs in turn, nearest first. */
  helpersOf(fact: Fact, depth = 2): Fact<Callable>[] {
    const found = new Set<Fact<Callable>>();
    let level = [fact];
    for (let step = 0; step < depth; step++) {
      const meant = level.flatMap((each) => this.calledBy(each));
      level = meant.filter((helper) => helper.node !== fact.node && !found.has(helper) && found.add(helper));
    }
    return [...found];
  }

  /** Each call of a name, and each mention that may register it, by any part of a dotted name. Tests count too. */
  usesOf(name: string): Fact[] {
    this.uses ??= joinLists(this.files.map(usesIn));
    return this.uses.get(name) ?? [];
  }

  private calledBy({ node, file }: Fact): Fact<Callable>[] {
    const known = this.called.get(node);
    if (known) return known;
    const meant = new Set<Fact<Callable>>();
    for (const part of allNodes([node])) for (const each of this.functionsMeantBy(part, file)) meant.add(each);
    const called = [...meant];
    this.called.set(node, called);
    return called;
  }

  private definedElsewhere(dotted: string, file: FileVersion): Definition[] {
    for (const { name, paths } of importedFrom(dotted, file, this.modules)) {
      for (const other of paths.flatMap((path) => (path === file.path ? [] : (this.file(path) ?? [])))) {
        // A package's files all see each other, so only a re-export leads further.
        const leads = importsAllNames(other.path) || declaredIn(other, name.split('.')[0] ?? '', null).length > 0;
        const found = leads ? this.definitionsOf(name, other) : [];
        if (found.length > 0) return found;
      }
    }
    if (importsAllNames(file.path)) return [];
    const [first = '', ...rest] = dotted.split('.');
    const others = new Set(this.definitionsNamed(first).map((each) => each.file));
    const relatives = [...others].filter((other) => other !== file && familyOf(other.path) === familyOf(file.path));
    return nestedIn(
      relatives.flatMap((other) => declaredIn(other, first, null)),
      rest,
    );
  }
}

/** The rounds of searching and the verdicts ask much the same of a change. */
export const codebaseOf = onceForEach((change: Change) => new Codebase(change));
