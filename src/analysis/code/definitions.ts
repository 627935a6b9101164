import { posix } from 'node:path';
import type { FileVersion } from '../../domain/change.ts';
import type { Assign, Callable, Class, Import, Pair, Syntax } from '../../domain/syntax-facts.ts';
import { onceForEach } from '../once-for-each.ts';
import { addTo } from './add-to.ts';
import { type Fact, factOf, factsOf } from './file-facts.ts';
import { familyOf, importsAllNames, type Modules } from './modules.ts';
import { lastName } from './syntax.ts';

export type Definition = Fact<Assign | Callable | Class | Pair>;

/** A name that is to be looked up in other files. */
export interface Imported {
  name: string;
  paths: string[];
}

interface FileIndex {
  /** By the last part of the name. */
  definitions: Map<string, Definition[]>;
  imports: Import[];
}

export const SELF = /^(?:self|this|cls|Self|static|\$this)\./;

export function definedName(node: Syntax): string | undefined {
  if (node.kind === 'assign') return node.target.kind === 'name' ? lastName(node.target.name) : undefined;
  if (node.kind === 'pair') return node.key;
  return node.kind === 'function' || node.kind === 'class' ? node.name : undefined;
}

/** `const a = require('a')` and `const { b } = require('a')`. */
function required(node: Syntax): Import | null {
  if (node.kind !== 'assign' || node.value?.kind !== 'call' || node.value.callee !== 'require') return null;
  const [from] = node.value.args;
  const { target, line } = node;
  const names = (target.kind === 'list' ? target.items : [target]).flatMap((item): Import['names'] =>
    item.kind === 'name' ? [[item === target ? '*' : item.name, item.name]] : [],
  );
  return from?.kind === 'literal' ? { kind: 'import', line, from: String(from.value), names } : null;
}

export const indexOf = onceForEach((file: FileVersion): FileIndex => {
  const index: FileIndex = { definitions: new Map(), imports: [] };
  for (const fact of factsOf(file)) {
    const { node } = fact;
    const imported = node.kind === 'import' ? node : required(node);
    const name = definedName(node);
    // A lambda is listed once, and its assignment or pair is not.
    const holdsLambda = (node.kind === 'assign' || node.kind === 'pair') && node.value?.kind === 'function';
    if (imported) index.imports.push(imported);
    else if (name && !holdsLambda) addTo(index.definitions, name, fact as Definition);
  }
  return index;
});

/** The nearest function, named or not, or class around a node. */
export function scopeAround({ parent }: Fact): Fact<Callable | Class> | null {
  let scope = parent;
  while (scope && scope.node.kind !== 'function' && scope.node.kind !== 'class') scope = scope.parent;
  return scope as Fact<Callable | Class> | null;
}

/** It is declared by a plain name, and is neither an entry of an object nor the field of one. */
function isPlain({ node, parent }: Definition): boolean {
  const holder = node.kind === 'function' && parent && parent.node.kind !== 'class' ? parent.node : node;
  if (holder.kind === 'assign') return holder.target.kind === 'name' && !holder.target.name.includes('.');
  return holder.kind !== 'pair' && holder.kind !== 'list' && !(node.kind === 'function' && node.receiver);
}

export const declaredIn = (file: FileVersion, name: string, scope: Fact | null): Definition[] =>
  (indexOf(file).definitions.get(name) ?? []).filter((each) => isPlain(each) && scopeAround(each) === scope);

/** What a plain name means in its own file. Empty for a parameter, and null where the file does not declare it. */
export function declaredAround(name: string, file: FileVersion, at: Fact | undefined): Definition[] | null {
  for (let scope = at ? scopeAround(at) : null; ; scope = scopeAround(scope)) {
    if (scope?.node.kind === 'function' && scope.node.parameters.some((each) => each.name === name)) return [];
    const hidden = scope?.node.kind === 'class' && importsAllNames(file.path) && at?.owner !== scope;
    const found = hidden ? [] : declaredIn(file, name, scope);
    if (found.length > 0) return found;
    if (!scope) return null;
  }
}

/** The members of a class, or the entries of an object, that have this name. */
function membersOf({ node, file }: Definition, name: string): Definition[] {
  if (node.kind === 'class') return declaredIn(file, name, factOf(node, file) ?? null);
  let value = node.kind === 'function' ? undefined : node.value;
  // As in `Object.freeze({ … })`.
  if (value?.kind === 'call' && value.args.length === 1 && value.args[0]?.kind === 'list') value = value.args[0];
  const entries = value?.kind === 'list' ? value.items : value?.kind === 'call' ? value.args : [];
  return entries
    .filter((entry) => definedName(entry) === name)
    .map((entry) => (entry.kind === 'pair' && entry.value.kind === 'function' ? entry.value : entry))
    .map((entry) => factOf(entry, file) as Definition);
}

/** What a path of names leads to, from these definitions. */
export const nestedIn = (start: Definition[], names: readonly string[]): Definition[] =>
  names.reduce((found, name) => found.flatMap((each) => membersOf(each, name)), start);

export function isMember({ node, parent }: Definition): boolean {
  if (node.kind === 'assign' && node.target.kind === 'name' && SELF.test(node.target.name)) return true;
  if (node.kind === 'function' && (node.receiver || parent?.node.kind === 'pair')) return true;
  return parent?.node.kind === 'class' || (parent?.node.kind === 'assign' && parent.parent?.node.kind === 'class');
}

/** Where a dotted name that a file does not declare may come from, by its imports and its package. */
export function importedFrom(dotted: string, file: FileVersion, modules: Modules): Imported[] {
  const { path } = file;
  const [first = '', ...rest] = dotted.split('.');
  const named: Imported[] = [];
  const wildcards: Imported[] = [];
  for (const { from, names } of indexOf(file).imports) {
    for (const [name, alias] of names) {
      if (alias === '*') wildcards.push({ name: dotted, paths: modules.resolve(from, path) });
      else if (name === '*' && dotted.startsWith(`${alias}.`))
        named.push({ name: dotted.slice(alias.length + 1), paths: modules.resolve(from, path) });
      else if (alias === first && from) {
        const inModule = [name === 'default' ? first : name, ...rest].join('.');
        const module = modules.resolve(from.endsWith('.') ? from + name : `${from}.${name}`, path);
        named.push({ name: inModule, paths: [...modules.resolve(from, path), ...module] });
        if (rest.length > 0)
          named.push({ name: rest.join('.'), paths: name === 'default' ? modules.resolve(from, path) : module });
      }
    }
  }
  if (named.length > 0 || importsAllNames(path)) return [...named, ...wildcards];
  if (familyOf(path) === 'go') {
    const folder = posix.dirname(path);
    return [{ name: dotted, paths: modules.relatives(path).filter((other) => posix.dirname(other) === folder) }];
  }
  const fileName = first.replace(/(?<=[a-z\d])[A-Z]/g, '_$&').toLowerCase();
  const ownFiles = /^[A-Z]/.test(first) ? [...modules.resolve(first, path), ...modules.resolve(fileName, path)] : [];
  return [{ name: dotted, paths: ownFiles }, ...wildcards];
}
