import type { FileVersion } from '../../domain/change.ts';
import type { Callable, Class, Syntax } from '../../domain/syntax-facts.ts';
import { onceForEach } from '../once-for-each.ts';
import { addTo } from './add-to.ts';
import { isLogCall } from './log-calls.ts';
import { bodiesOf, headOf, isExit } from './syntax.ts';

/** A condition under which code runs: an `if` around it, or an earlier `if` that leaves. */
export interface Guard {
  test: Syntax;
  /** What the test must give for the code to run. */
  holds: boolean;
  outer: Guard | null;
}

/** The innermost thing that a node is part of. A log call, a throw and a decorator claim all that is in them. */
export type Place =
  'statement' | 'log' | 'throw' | 'decorator' | 'return' | 'argument' | 'condition' | 'value' | 'target';

/** A node with its context. A call whose place is `statement` has its result dropped. */
export interface Fact<T extends Syntax = Syntax> {
  node: T;
  file: FileVersion;
  parent: Fact | null;
  place: Place;
  /** The nearest named function or class around it. */
  owner: Fact<Callable | Class> | null;
  /** The innermost guard in the same named function. */
  guard: Guard | null;
  /** It follows a return or a throw, or stands under `if (false)`. */
  dead: boolean;
}

export type SyntaxOf<Kind extends Syntax['kind']> = Syntax & { kind: Kind };

type Context = Omit<Fact, 'node'>;

const CLAIMING: Place[] = ['log', 'throw', 'decorator'];

function placeOf(part: Syntax, { node, place }: Fact): Place {
  if (CLAIMING.includes(place)) return place;
  if ('decorators' in node && node.decorators?.includes(part)) return 'decorator';
  if (node.kind === 'throw' || node.kind === 'return') return node.kind;
  if (node.kind === 'call') return isLogCall(node) ? 'log' : 'argument';
  if (node.kind === 'assign') return part === node.target ? 'target' : 'value';
  if (node.kind === 'if' || 'head' in node) return 'condition';
  return place === 'statement' || place === 'target' ? 'value' : place;
}

const leaves = (body: Syntax[] = []): boolean => body.some(isExit);

function under(context: Context, test: Syntax, holds: boolean): Context {
  const never = test.kind === 'literal' && test.value === !holds;
  return { ...context, guard: { test, holds, outer: context.guard }, dead: context.dead || never };
}

function listBody(body: Syntax[], start: Context, facts: Fact[]): void {
  let context = start;
  for (const node of body) {
    // Functions are hoisted, and a case is jumped to.
    const entered = node.kind === 'function' || node.kind === 'case';
    const { file, parent, place, owner, guard, dead } = entered ? start : context;
    list({ node, file, parent, place, owner, guard, dead }, facts);
    if (isExit(node)) context = { ...context, dead: true };
    else if (node.kind === 'if' && leaves(node.body) !== leaves(node.otherwise))
      context = under(context, node.test, !leaves(node.body));
  }
}

function list(fact: Fact, facts: Fact[]): void {
  facts.push(fact);
  const { node, file, dead } = fact;
  if (node.kind === 'name' || node.kind === 'type') return;
  const owns = node.kind === 'class' || (node.kind === 'function' && node.name !== undefined);
  const owner = owns ? (fact as Fact<Callable | Class>) : fact.owner;
  const guard = owns ? null : fact.guard;
  const bodies = bodiesOf(node);
  for (const part of headOf(node))
    list({ node: part, file, parent: fact, place: placeOf(part, fact), owner, guard, dead }, facts);
  if (bodies.length === 0) return;
  // The branches of a conditional expression, or of a match, stand where it stands.
  const place = node.kind === 'if' || node.kind === 'switch' || node.kind === 'case' ? fact.place : 'statement';
  const context: Context = { file, parent: fact, place, owner, guard, dead };
  for (const body of bodies)
    listBody(body, node.kind === 'if' ? under(context, node.test, body === node.body) : context, facts);
}

/** Every node of a file with its context, in source order. Empty where the file has no syntax facts. */
export const factsOf = onceForEach((file: FileVersion): Fact[] => {
  const facts: Fact[] = [];
  listBody(file.facts ?? [], { file, parent: null, place: 'statement', owner: null, guard: null, dead: false }, facts);
  return facts;
});

/** A file's facts by the line that they start on. */
export const factsByLine = onceForEach((file: FileVersion): ReadonlyMap<number, Fact[]> => {
  const byLine = new Map<number, Fact[]>();
  for (const fact of factsOf(file)) addTo(byLine, fact.node.line, fact);
  return byLine;
});

const factsByNode = onceForEach((file: FileVersion) => {
  const byNode = new Map<Syntax, Fact>();
  for (const fact of factsOf(file)) byNode.set(fact.node, fact);
  return byNode;
});

const factsByKind = onceForEach((file: FileVersion) => {
  const byKind = new Map<Syntax['kind'], Fact[]>();
  for (const fact of factsOf(file)) addTo(byKind, fact.node.kind, fact);
  return byKind;
});

/** The context of one of a file's nodes. */
export const factOf = (node: Syntax, file: FileVersion): Fact | undefined => factsByNode(file).get(node);

export const allOfKind = <Kind extends Syntax['kind']>(
  file: FileVersion,
  kind: Kind,
): readonly Fact<SyntaxOf<Kind>>[] => (factsByKind(file).get(kind) ?? []) as Fact<SyntaxOf<Kind>>[];

/** The facts that start on these lines. */
export const factsBetween = (file: FileVersion, startLine: number, endLine: number): Fact[] =>
  factsOf(file).filter(({ node }) => node.line >= startLine && node.line <= endLine);

export const ofKind = <Kind extends Syntax['kind']>(facts: readonly Fact[], ...kinds: Kind[]): Fact<SyntaxOf<Kind>>[] =>
  facts.filter((fact): fact is Fact<SyntaxOf<Kind>> => kinds.includes(fact.node.kind as Kind));

/** Innermost first. */
export function guardsOf({ guard }: Fact): Guard[] {
  const guards: Guard[] = [];
  for (let each = guard; each; each = each.outer) guards.push(each);
  return guards;
}
