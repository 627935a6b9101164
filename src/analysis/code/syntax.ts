import type { Syntax } from '../../domain/syntax-facts.ts';

const given = (...nodes: (Syntax | undefined)[]): Syntax[] => nodes.filter((node) => node !== undefined);

/** The nodes directly inside one, in source order. */
export function partsOf(node: Syntax): Syntax[] {
  switch (node.kind) {
    case 'literal':
      return node.parts ?? [];
    case 'member':
      return [node.of, node.key];
    case 'call':
      return node.on ? [node.on, ...node.args] : node.args;
    case 'binary':
      return [node.left, node.right];
    case 'not':
    case 'negative':
      return [node.of];
    case 'list':
    case 'block':
    case 'other':
      return node.items;
    case 'assign':
      return [...(node.decorators ?? []), ...given(node.target, node.value)];
    case 'if':
      return [node.test, ...node.body, ...(node.otherwise ?? [])];
    case 'loop':
    case 'switch':
    case 'case':
    case 'catch':
      return [...node.head, ...node.body];
    case 'pair':
    case 'return':
    case 'throw':
    case 'jump':
      return given(node.value);
    case 'function':
      return [...(node.decorators ?? []), ...node.parameters.flatMap(({ value }) => value ?? []), ...(node.body ?? [])];
    case 'class':
      return [...(node.decorators ?? []), ...node.body];
    default:
      return [];
  }
}

/** These nodes and all that is inside them. */
export function allNodes(nodes: readonly Syntax[], found: Syntax[] = []): Syntax[] {
  for (const node of nodes) {
    found.push(node);
    allNodes(partsOf(node), found);
  }
  return found;
}

/** The lists of statements directly inside a node. */
export function bodiesOf(node: Syntax): Syntax[][] {
  if (node.kind === 'block') return [node.items];
  if (node.kind === 'if' && node.otherwise) return [node.body, node.otherwise];
  return 'body' in node && node.body ? [node.body] : [];
}

export const endLineOf = (node: Syntax): number =>
  'endLine' in node ? node.endLine : partsOf(node).reduce((last, part) => Math.max(last, endLineOf(part)), node.line);

/** `send` for `ctx.mailer.send`. */
export const lastName = (dotted: string): string => dotted.slice(dotted.lastIndexOf('.') + 1);

/** The dotted name that a node uses or calls. */
export function nameUsedBy(node: Syntax): string | null {
  if (node.kind === 'call') return node.callee;
  return node.kind === 'name' || node.kind === 'type' ? node.name : null;
}

export const isExit = ({ kind }: Syntax): boolean => kind === 'return' || kind === 'throw' || kind === 'jump';
