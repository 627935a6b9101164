import type { FileVersion } from '../../domain/change.ts';
import { withoutComments } from '../text/comments.ts';
import type { Codebase } from './codebase.ts';
import { indexOf } from './definitions.ts';
import { isCalledFromOutside, isMethod, isPackageExport, isPrivate, mayOverride, type Unit } from './entry-points.ts';
import { type Fact, factsOf, ofKind } from './file-facts.ts';
import { importsAllNames } from './modules.ts';
import { lastName, nameUsedBy } from './syntax.ts';

/** In a larger change, the rest count as reached. */
const MAX_UNITS = 2000;
const IDENTIFIER = /[\p{L}_$][\p{L}\p{N}_$]*/gu;

/** The named functions and classes that a change adds to its code. */
export function newUnits(code: Codebase): Unit[] {
  const before = (file: FileVersion | null, name: string) => file?.facts && indexOf(file).definitions.has(name);
  return code.change.files
    .flatMap(({ head, base, role, symbols }) => {
      if (!head || role !== 'code' || (base && !base.facts)) return [];
      const old = symbols.filter(({ change, role }) => change === 'moved' || change === 'renamed' || role === 'test');
      return ofKind(factsOf(head), 'function', 'class').filter(
        ({ node: { name, line, endLine } }) =>
          name &&
          !before(base, name) &&
          !old.some((each) => each.side === 'head' && each.startLine <= endLine && line <= each.endLine),
      );
    })
    .slice(0, MAX_UNITS);
}

const isShipped = (file: FileVersion, code: Codebase): boolean => ['code', 'config'].includes(code.roleOf(file));

/** Names that code may reach without a call that we can see: in strings, templates, settings and other languages. */
function namesInText(code: Codebase): Set<string> {
  const texts = code.files
    .filter((file) => isShipped(file, code))
    .flatMap((file) => {
      if (!file.facts) return withoutComments(file);
      const strings = ofKind(factsOf(file), 'literal').filter(({ place }) => place !== 'log' && place !== 'throw');
      // A sentence or a route's path names no code.
      return strings
        .map(({ node }) => String(node.value))
        .filter((text) => !/^\/|\w \S/.test(text) || /\w\(|\{\{/.test(text));
    });
  return new Set(texts.flatMap((text) => text.match(IDENTIFIER) ?? []));
}

/** What in the shipped code may mean this unit. */
export function usersOf(unit: Unit, code: Codebase): Fact[] {
  const name = unit.node.name ?? '';
  const aliases = code.files.flatMap((file) =>
    indexOf(file).imports.flatMap(({ names }) =>
      names.flatMap(([each, alias]) => (each === name && alias !== name ? alias : [])),
    ),
  );
  const meansOther = ({ node, file }: Fact) => {
    const dotted = nameUsedBy(node) ?? '';
    if (lastName(dotted) !== name || !importsAllNames(file.path)) return false;
    const meant = code.definitionsOf(dotted, file, node);
    return meant.length > 0 && !isMethod(unit) && !meant.some((each) => each.file === unit.file);
  };
  const inTest = ({ file, node }: Fact) =>
    code.change.files.some(
      ({ head, symbols }) =>
        head === file &&
        symbols.some(
          (each) =>
            each.role === 'test' && each.side === 'head' && each.startLine <= node.line && node.line <= each.endLine,
        ),
    );
  return [name, ...aliases]
    .flatMap((each) => code.usesOf(each))
    .filter((use) => isShipped(use.file, code) && !use.dead && !meansOther(use) && !inTest(use));
}

function isRoot(unit: Unit, code: Codebase, added: ReadonlySet<Unit>, inText: ReadonlySet<string>): boolean {
  const { name = '' } = unit.node;
  if (isCalledFromOutside(unit) || inText.has(name) || isPackageExport(unit, code)) return true;
  if (unit.node.kind === 'class') {
    const inherits = unit.node.bases.some((base) => code.definitionsOf(base, unit.file, unit.node).length === 0);
    const extended = code.files.some((file) =>
      ofKind(factsOf(file), 'class').some(({ node }) => node.bases.some((base) => lastName(base) === name)),
    );
    const registers = unit.node.body.some(
      (member) => member.kind === 'function' && member.decorators?.some((mark) => mark.kind === 'call'),
    );
    return (
      inherits ||
      extended ||
      registers ||
      unit.node.body.some(
        (member) =>
          member.kind === 'function' &&
          /^main$|^(?:Add|Use|Map|To)[A-Z]/i.test(member.name ?? '') &&
          member.modifiers?.includes('static'),
      )
    );
  }
  const namesakes = ofKind(code.definitionsNamed(name), 'function').filter(
    (other) => other !== unit && isShipped(other.file, code),
  );
  // An interface that gains the method in this change does not call it.
  if (mayOverride(unit)) return !namesakes.some((other) => !other.node.body && added.has(other));
  return !isPrivate(unit) && namesakes.some((other) => !added.has(other) && isMethod(other) === isMethod(unit));
}

/**
 * The new functions and classes that nothing reaches. `runs` says whether a use counts. A new name has its callers
 * in the change, or in the few files that a search for it has found.
 */
export function unreachedUnits(code: Codebase, runs: (use: Fact) => boolean = () => true): Unit[] {
  const added = new Set(newUnits(code));
  if (added.size === 0) return [];
  const inText = namesInText(code);
  const waiting = new Map<Fact, Fact[]>();
  for (const unit of added) if (!isRoot(unit, code, added, inText)) waiting.set(unit, usersOf(unit, code).filter(runs));
  // A method that is used is in use, even where its class is never named.
  const isLive = ({ owner }: Fact): boolean =>
    !owner ||
    (!waiting.has(owner) &&
      (owner.node.kind === 'function' && added.has(owner) && !isCalledFromOutside(owner) && !mayOverride(owner)
        ? true
        : isLive(owner)));
  for (let size = 0; size !== waiting.size; ) {
    size = waiting.size;
    for (const [unit, users] of waiting) if (users.some(isLive)) waiting.delete(unit);
  }
  return [...waiting.keys()] as Unit[];
}
