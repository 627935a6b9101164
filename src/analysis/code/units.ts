import type { Callable, Class } from '../../domain/syntax-facts.ts';
import type { Codebase } from './codebase.ts';
import { indexOf } from './definitions.ts';
import { type Fact, ofKind } from './file-facts.ts';
import { familyOf } from './modules.ts';
import { lastName, nameUsedBy } from './syntax.ts';
import { isShipped } from './users.ts';

/** A function or a class. */
export type Unit = Fact<Callable | Class>;

export const classOf = ({ owner }: Fact): Class | null => (owner?.node.kind === 'class' ? owner.node : null);

export const isMethod = (unit: Unit): boolean =>
  unit.node.kind === 'function' && (classOf(unit) !== null || unit.node.receiver !== undefined);

export const isInside = (fact: Fact | null, unit: Fact): boolean =>
  fact !== null && (fact === unit || isInside(fact.owner, unit));

export const modifiersOf = ({ node, parent }: Unit): string[] =>
  (parent?.node.kind === 'assign' ? parent.node.modifiers : node.modifiers) ?? [];

export const decoratorNames = ({ decorators = [] }: Callable | Class): string[] =>
  decorators.map((mark) => lastName(nameUsedBy(mark) ?? ''));

/** The other functions of the shipped code that have its name. */
export const namesakesOf = (unit: Unit, code: Codebase): Fact<Callable>[] =>
  ofKind(code.definitionsNamed(unit.node.name ?? ''), 'function').filter(
    (other) => other !== unit && isShipped(other, code),
  );

/** No code outside its own file or package can name it. */
export function isPrivate(unit: Unit): boolean {
  const { node, file, owner } = unit;
  const [name = '', modifiers, family] = [node.name, modifiersOf(unit), familyOf(file.path)];
  if (modifiers.includes('private') || name.startsWith('#') || owner?.node.kind === 'function') return true;
  if (family === 'go') return /^[a-z_]/.test(name);
  if (family === 'py') return name.startsWith('_');
  if (family === 'rs') return !modifiers.includes('pub');
  if (family !== 'ts' || owner || modifiers.includes('export')) return false;
  const { imports } = indexOf(file);
  // A script without imports may be no module, and then all that it declares is global.
  return (
    imports.length > 0 && !imports.some(({ exported, names }) => exported && names.some(([each]) => each === name))
  );
}

/** It may stand in for another method, and so be called under that one's name. */
export function mayOverride(unit: Unit): boolean {
  const { node, file } = unit;
  if (modifiersOf(unit).includes('override') || decoratorNames(node).includes('Override')) return true;
  const alwaysMarked = familyOf(file.path) === 'java';
  return !alwaysMarked && (classOf(unit)?.bases.length ?? 0) > 0 && !modifiersOf(unit).includes('private');
}
