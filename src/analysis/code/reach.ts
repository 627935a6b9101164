import type { Class } from '../../domain/syntax-facts.ts';
import { onceForEach } from '../once-for-each.ts';
import { isAddedLine, symbolsBefore } from './added-facts.ts';
import type { Codebase } from './codebase.ts';
import { isCalledFromOutside, isPackageExport } from './entry-points.ts';
import { allOfKind, type Fact, factsOf, ofKind } from './file-facts.ts';
import { lastName } from './syntax.ts';
import { isInside, isMethod, isPrivate, mayOverride, namesakesOf, type Unit } from './units.ts';
import { isNamedInText, isShipped, namedBeyondFacts, usersOf } from './users.ts';

/** In a larger change, the rest count as reached. */
const MAX_UNITS = 2000;
/** No framework looks for classes with these bases. */
const NEEDS_REGISTERING =
  /^(?:Runnable|Callable|Consumer|Supplier|Function|TimerTask|Thread|HttpHandler|BackgroundService|IHostedService|IJob|IMiddleware)$/;

/** The named functions and classes that a change adds to its code. */
export const newUnits = onceForEach((code: Codebase): ReadonlySet<Unit> => {
  const units = code.change.files.flatMap((file) => {
    const { head, base, role, symbols } = file;
    if (!head?.facts || role !== 'code') return [];
    const before = symbolsBefore(base);
    const moved = symbols.filter(({ change }) => change === 'moved' || change === 'renamed');
    const isNew = ({ node: { name, line, endLine } }: Unit) =>
      name &&
      isAddedLine(file, line) &&
      !before.has(name) &&
      !moved.some((symbol) => symbol.startLine <= endLine && line <= symbol.endLine);
    return ofKind(factsOf(head), 'function', 'class').filter((unit) => isNew(unit) && isShipped(unit, code));
  });
  return new Set(units.slice(0, MAX_UNITS));
});

const baseClasses = onceForEach(
  (code: Codebase) =>
    new Set(code.files.flatMap((file) => allOfKind(file, 'class')).flatMap(({ node }) => node.bases.map(lastName))),
);

/** A framework may find a class by its base or its methods' decorators, and a static method is called without it. */
function isUsedUnnamed({ node, file }: Fact<Class>, code: Codebase): boolean {
  return (
    // A module with a dotted name is used by an alias.
    node.name.includes('.') ||
    baseClasses(code).has(node.name) ||
    node.bases.some((base) => !NEEDS_REGISTERING.test(base) && code.definitionsOf(base, file, node).length === 0) ||
    node.body.some(
      (member) =>
        member.kind === 'function' &&
        (member.decorators?.some(({ kind }) => kind === 'call') || member.modifiers?.includes('static')),
    )
  );
}

function isRoot(unit: Unit, code: Codebase): boolean {
  if (isCalledFromOutside(unit) || isPackageExport(unit, code) || isNamedInText(unit.node.name ?? '', code))
    return true;
  if (unit.node.kind === 'class') return isUsedUnnamed(unit as Fact<Class>, code);
  const [namesakes, added] = [namesakesOf(unit, code), newUnits(code)];
  // An interface that gains the method in this change does not call it.
  if (mayOverride(unit)) return !namesakes.some((other) => !other.node.body && added.has(other));
  return !isPrivate(unit) && namesakes.some((other) => !added.has(other) && isMethod(other) === isMethod(unit));
}

/** Each new unit that needs a caller, with its users. */
const usersOfNew = onceForEach((code: Codebase) => {
  const used = [...newUnits(code)]
    .filter((unit) => !isRoot(unit, code))
    .map((unit) => ({ unit, users: usersOf(unit, code) }));
  const unused = used.filter(({ unit, users }) => users.every((use) => isInside(use, unit)));
  const named = namedBeyondFacts(new Set(unused.map(({ unit }) => unit.node.name ?? '')), code);
  return used.filter(({ unit }) => !named.has(unit.node.name ?? ''));
});

/**
 * The new functions and classes that nothing reaches. `runs` says whether a use counts. A new name has its callers
 * in the change, or in the few files that a search for it has found.
 */
export function unreachedUnits(code: Codebase, runs: (use: Fact) => boolean = () => true): Unit[] {
  const waiting = new Map(usersOfNew(code).map(({ unit, users }) => [unit, users.filter(runs)]));
  const needCallers = new Set(waiting.keys());
  // A function that is called runs, even if its class is never named. A constructor or a hook runs with its class.
  const isLive = ({ owner }: Fact): boolean =>
    !owner || (!waiting.has(owner) && (needCallers.has(owner) || isLive(owner)));
  for (let size = 0; size !== waiting.size; ) {
    size = waiting.size;
    for (const [unit, users] of waiting) if (users.some(isLive)) waiting.delete(unit);
  }
  return [...waiting.keys()];
}
