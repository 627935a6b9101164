import type { Syntax } from '../../domain/syntax-facts.ts';

const NONE: readonly never[] = [];

/** The nodes directly inside one, in source order, without its statements. */
export function headOf(node: Syntax): readonly Syntax[] {
  switch (node.kind) {
    case 'literal':
      return node.parts ?? NONE;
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
    case 'other':
      return node.items;
    case 'assign': {
      const sides = node.value ? [node.target, node.value] : [node.target];
      return node.decorators ? [...node.decorators, ...sides] : sides;
    }
    case 'if':
      return [node.test];
    case 'loop':
    case 'switch':
    case 'case':
    case 'catch':
      return node.head;
    case 'pair':
    case 'return':
    case 'throw':
    case 'jump':
      return node.value ? [node.value] : NONE;
    case 'function':
      return [...(node.decorators ?? NONE), ...node.parameters.flatMap(({ value }) => value ?? NONE)];
    case 'class':
      return node.decorators ?? NONE;
    default:
      return NONE;
  }
}

/** The nodes directly inside one, in source order. */
export const partsOf = (node: Syntax): readonly Syntax[] => headOf(node).concat(...bodiesOf(node));

/** These nodes and all that is inside them. */
export function allNodes(nodes: readonly Syntax[], found: Syntax[] = []): Syntax[] {
  for (const node of nodes) {
    found.push(node);
    allNodes(headOf(node), found);
    for (const body of bodiesOf(node)) allNodes(body, found);
  }
  return found;
}

/** The lists of statements directly inside a node. */
export function bodiesOf(node: Syntax): readonly Syntax[][] {
  if (node.kind === 'block') return [node.items];
  if (node.kind === 'if' && node.otherwise) return [node.body, node.otherwise];
  return 'body' in node && node.body ? [node.body] : NONE;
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
