import type { Tree, TreeCursor } from 'web-tree-sitter';

/** Deeper code has no facts. This bounds the recursion of all that reads them. */
const MAX_DEPTH = 200;

/** A plain copy of a tree-sitter node. Each property of the original costs a call into WebAssembly. */
export interface ParseNode {
  /** For a keyword or an operator, its text. */
  type: string;
  field: string | null;
  /** False for a keyword or an operator, which has no offsets here. */
  named: boolean;
  start: number;
  end: number;
  /** Without comments, brackets and separators. */
  children: ParseNode[];
}

/** A field's name, `#type`, a place among the named children (from the end if negative), or a search of its own. */
export type Pick = string | number | ((node: ParseNode) => ParseNode | ParseNode[] | undefined);

const UNWANTED = /^[()[\]{},;.]$|comment$/;

export function copyTree(tree: Tree, keywords: string[] = []): ParseNode {
  const { language } = tree;
  const types = new Map<number, { type: string; named: boolean; wanted: boolean }>();

  function typeAt(cursor: TreeCursor) {
    const id = cursor.nodeTypeId;
    let known = types.get(id);
    if (!known) {
      const type = cursor.nodeType;
      known = { type, named: cursor.nodeIsNamed || keywords.includes(type), wanted: !UNWANTED.test(type) };
      types.set(id, known);
    }
    return known;
  }

  function copyChildren(cursor: TreeCursor, depth: number): ParseNode[] {
    const children: ParseNode[] = [];
    if (depth > MAX_DEPTH || !cursor.gotoFirstChild()) return children;
    do {
      const { type, named, wanted } = typeAt(cursor);
      if (!wanted) continue;
      const field = language.fields[cursor.currentFieldId] ?? null;
      const [start, end] = named ? [cursor.startIndex, cursor.endIndex] : [0, 0];
      const leaf = !named || type === 'identifier';
      children.push({ type, field, named, start, end, children: leaf ? [] : copyChildren(cursor, depth + 1) });
    } while (cursor.gotoNextSibling());
    cursor.gotoParent();
    return children;
  }

  const cursor = tree.walk();
  try {
    const { nodeType: type, endIndex: end } = cursor;
    return { type, field: null, named: true, start: 0, end, children: copyChildren(cursor, 0) };
  } finally {
    cursor.delete();
  }
}

export const namedChildren = (node: ParseNode | undefined): ParseNode[] =>
  node?.children.filter((child) => child.named) ?? [];

export function pickAll(node: ParseNode | undefined, pick: Pick | undefined): ParseNode[] {
  if (!node || pick === undefined) return [];
  if (typeof pick === 'function') return [pick(node) ?? []].flat();
  if (typeof pick === 'number') return [namedChildren(node).at(pick) ?? []].flat();
  const type = pick.startsWith('#') ? pick.slice(1) : null;
  return node.children.filter((child) => child.named && (type ? child.type === type : child.field === pick));
}

export const pickOne = (node: ParseNode | undefined, pick: Pick | undefined): ParseNode | undefined =>
  pickAll(node, pick)[0];

/** Each pick within what the one before found. */
export const within =
  (...picks: Pick[]): Pick =>
  (node) =>
    picks.reduce<ParseNode[]>((found, pick) => found.flatMap((each) => pickAll(each, pick)), [node]);

/** What any of the picks finds. */
export const anyOf =
  (...picks: Pick[]): Pick =>
  (node) =>
    picks.flatMap((pick) => pickAll(node, pick));

/** The named children that none of the picks finds. */
export const allBut =
  (...picks: Pick[]): Pick =>
  (node) => {
    const taken = pickAll(node, anyOf(...picks));
    return namedChildren(node).filter((child) => !taken.includes(child));
  };

/** The named children that follow a token, such as `=`. */
export const after =
  (token: string): Pick =>
  ({ children }) => {
    const at = children.findIndex((child) => !child.named && child.type === token);
    return at < 0 ? [] : children.slice(at + 1).filter((child) => child.named);
  };

/** For grammars that have no node for an empty body. A function without a body would count as abstract. */
export const orEmpty =
  (pick: Pick): Pick =>
  (node) => {
    const found = pickAll(node, pick);
    return found.length > 0 ? found : { ...node, type: 'empty', children: [] };
  };
