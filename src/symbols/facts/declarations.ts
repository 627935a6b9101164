import type { Import, Parameter, Syntax } from '../../domain/syntax-facts.ts';
import { asShortLine, MAX_NAME } from '../limits.ts';
import { after, namedChildren, type ParseNode, type Pick, pickAll, pickOne, unionOf, within } from './parse-node.ts';
import type { FactRule, Walker } from './walker.ts';

const nameText = (node: ParseNode | undefined, walker: Walker): string =>
  asShortLine(walker.text(node), MAX_NAME).replace(/^["'`]|["'`]$/g, '');

function parametersOf(node: ParseNode, walker: Walker): Parameter[] {
  const names = pickAll(node, unionOf('name', 'pattern', 'declarator'));
  const plain = namedChildren(node).find(({ type }) => /^(?:simple_)?identifier$/.test(type));
  const value = pickOne(node, after('=')) && walker.one(node, after('='));
  return (names.length > 0 ? names : [plain ?? node]).map((at) => ({
    name: nameText(at, walker),
    ...(value && { value }),
  }));
}

const NO_VALUE = ['return', 'throw', 'jump', 'assign', 'loop', 'function', 'class', 'import', 'case'];

function returningWithin(part: Syntax): Syntax {
  if (part.kind === 'block') return { ...part, items: returningLast(part.items) };
  return part.kind === 'catch' ? { ...part, body: returningLast(part.body) } : part;
}

/** A body whose last expression is its result. */
function returningLast(body: Syntax[]): Syntax[] {
  const last = body.at(-1);
  if (!last || NO_VALUE.includes(last.kind)) return body;
  // The code that is tried gives the result, or else one of its handlers does.
  const tried = body.findLastIndex(({ kind }) => kind !== 'catch' && kind !== 'block') + 1;
  if (tried < body.length) return [...body.slice(0, tried), ...body.slice(tried).map(returningWithin)];
  return [...body.slice(0, -1), { kind: 'return', line: last.line, value: last }];
}

interface CallableParts {
  name?: Pick;
  /** Picks each parameter. */
  parameters?: Pick;
  body?: Pick;
  /** The type that a method is declared on, where it stands outside that type. */
  receiver?: Pick;
  /** Whether the last expression of this body is its result. */
  returnsLast?: (body: ParseNode) => boolean;
}

export const callable =
  (parts: CallableParts = {}): FactRule =>
  (node, walker) => {
    const { name = 'name', parameters = within('parameters', namedChildren), body = 'body', returnsLast } = parts;
    const [nameNode, bodyNode, receiver] = [name, body, parts.receiver].map((pick) => pickOne(node, pick));
    const statements = walker.all(node, body);
    return walker.declare(node, {
      kind: 'function',
      ...walker.span(node),
      ...(nameNode && { name: nameText(nameNode, walker) }),
      ...(receiver && { receiver: nameText(receiver, walker).replace(/^\W+|[[<].*/g, '') }),
      parameters: pickAll(node, parameters).flatMap((parameter) => parametersOf(parameter, walker)),
      ...(bodyNode && { body: returnsLast?.(bodyNode) ? returningLast(statements) : statements }),
    });
  };

export const classLike =
  ({ name = 'name', bases, body = 'body' }: { name?: Pick; bases?: Pick; body?: Pick } = {}): FactRule =>
  (node, walker) =>
    walker.declare(node, {
      kind: 'class',
      ...walker.span(node),
      name: nameText(pickOne(node, name), walker),
      bases: pickAll(node, bases).map((base) => nameText(base, walker).replace(/[[<(].*/, '')),
      body: walker.all(node, body),
    });

export function importOf(node: ParseNode, walker: Walker, from: string, names: Import['names']): Import {
  return { kind: 'import', line: walker.line(node), from: from.replace(/^["'`<]|["'`>]$/g, ''), names };
}

/** An import of one dotted path, whose last part is the name that it brings, or `*`. */
export const importPath =
  (path: Pick, alias?: Pick): FactRule =>
  (node, walker) => {
    const parts = pickAll(node, path).flatMap((part) => walker.text(part).split(/\.|::|\\/));
    const last = parts.pop() ?? '';
    return importOf(node, walker, parts.join('.'), [[last, walker.text(pickOne(node, alias)) || last]]);
  };
