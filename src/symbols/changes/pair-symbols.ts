import type { SymbolNode } from './symbol-tree.ts';

// The share of lines that a renamed or moved symbol must keep.
const SIMILAR = 0.75;
// Shorter symbols are too often alike by chance to be paired across names.
const MIN_RENAMED_LINES = 2;
// A line that more symbols share suggests none of them. This keeps the search linear.
const MAX_SHARERS = 8;

function link(base: SymbolNode, head: SymbolNode): void {
  base.partner = head;
  head.partner = base;
}

const unpaired = (nodes: readonly SymbolNode[]) => nodes.filter((node) => !node.partner);

/** Its lines, less indentation, blank lines and its own name. */
export function bodyOf({ version, start, end, name }: SymbolNode): string[] {
  const lines = version.lines.slice(start - 1, end).map((line) => line.trim().replace(name, '\0'));
  return lines.filter(Boolean);
}

function pairBy(base: readonly SymbolNode[], head: readonly SymbolNode[], keyOf: (node: SymbolNode) => string): void {
  const waiting = new Map<string, SymbolNode[]>();
  for (const node of unpaired(base).reverse()) {
    const key = keyOf(node);
    if (!waiting.get(key)?.push(node)) waiting.set(key, [node]);
  }
  if (waiting.size === 0) return;
  for (const node of unpaired(head)) {
    const found = waiting.get(keyOf(node))?.pop();
    if (found) link(found, node);
  }
}

function pairSimilar(base: readonly SymbolNode[], head: readonly SymbolNode[]): void {
  const wording = (node: SymbolNode) => new Set(bodyOf(node).filter((line) => /[\p{L}\p{N}]/u.test(line)));
  const bodies = new Map(unpaired(base).map((node) => [node, wording(node)]));
  if (bodies.size === 0) return;
  const sharers = new Map<string, SymbolNode[]>();
  for (const [node, body] of bodies)
    for (const line of body) if (!sharers.get(line)?.push(node)) sharers.set(line, [node]);
  for (const node of unpaired(head)) {
    const body = wording(node);
    const shared = new Map<SymbolNode, number>();
    for (const line of body) {
      const nodes = sharers.get(line) ?? [];
      if (nodes.length <= MAX_SHARERS) for (const old of nodes) shared.set(old, (shared.get(old) ?? 0) + 1);
    }
    let best: { old: SymbolNode; similarity: number } | null = null;
    for (const [old, count] of shared) {
      if (old.partner || old.kind !== node.kind || (old.name !== node.name && count < MIN_RENAMED_LINES)) continue;
      const similarity = count / Math.max(body.size, bodies.get(old)?.size ?? 0);
      if (similarity >= SIMILAR && similarity > (best?.similarity ?? 0)) best = { old, similarity };
    }
    if (best) link(best.old, node);
  }
}

const nameAndBody = (node: SymbolNode) => `${node.name}\0${bodyOf(node).join('\n')}`;

function hasTwins(nodes: readonly SymbolNode[]): boolean {
  return new Set(nodes.map((node) => node.name)).size < nodes.length;
}

/** Pairs the two versions of a list of siblings, and then their children. */
export function pairSiblings(base: readonly SymbolNode[], head: readonly SymbolNode[]): void {
  if (base.length === 0 || head.length === 0) return;
  if (hasTwins(base) || hasTwins(head)) {
    pairBy(base, head, nameAndBody);
    pairBy(base, head, (node) => `${node.name}\0${node.detail}`);
  }
  pairBy(base, head, (node) => node.name);
  pairSimilar(base, head);
  for (const node of head) if (node.partner) pairSiblings(node.partner.children, node.children);
}

/** Pairs symbols that left their file or their parent with those that appeared elsewhere. */
export function pairStrays(base: readonly SymbolNode[], head: readonly SymbolNode[]): void {
  const [left, arrived] = [unpaired(base), unpaired(head)];
  // A one-line member, such as `id: string`, recurs in unrelated types.
  const telling = (node: SymbolNode) => node.end > node.start || node.name === node.qualified;
  pairBy(left.filter(telling), arrived.filter(telling), nameAndBody);
  pairSimilar(left.filter(telling), arrived.filter(telling));
  for (const node of arrived) if (node.partner) pairSiblings(node.partner.children, node.children);
}
