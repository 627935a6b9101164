import type { Tree, TreeCursor } from 'web-tree-sitter';

/** Deeper code has no facts. This bounds the recursion of all that reads them. */
const MAX_DEPTH = 200;

/** A plain copy of a tree-sitter node. Each property of the original costs a call into WebAssembly. */
export interface ParseNode {
  /** For a keyword or an operator, its text. */
  type: string;
  field: string | null;
  /** False for a keyword or an operator, which has no field or offsets here. */
  named: boolean;
  start: number;
  end: number;
  /** Without comments, brackets and separators. */
  children: ParseNode[];
}

/** A field's name, `#type`, a place among the named children (from the end if negative), or a search of its own. */
export type Pick = string | number | ((node: ParseNode) => ParseNode | ParseNode[] | undefined);

const UNWANTED = /^[()[\]{},;.]$|comment$/;

const NO_CHILDREN: ParseNode[] = [];

export function copyTree(tree: Tree, keywords: string[] = []): ParseNode {
  const { fields } = tree.language;
  /** By type id, and null for an unwanted type. One node stands for every token of its type. */
  const samples = new Map<number, ParseNode | null>();

  function sampleAt(cursor: TreeCursor): ParseNode | null {
    const id = cursor.nodeTypeId;
    let sample = samples.get(id);
    if (sample === undefined) {
      const type = cursor.nodeType;
      const named = cursor.nodeIsNamed || keywords.includes(type);
      sample = UNWANTED.test(type) ? null : { type, field: null, named, start: 0, end: 0, children: NO_CHILDREN };
      samples.set(id, sample);
    }
    return sample;
  }

  function copyNamed(cursor: TreeCursor, type: string, depth: number): ParseNode {
    const field = fields[cursor.currentFieldId] ?? null;
    const { startIndex: start, endIndex: end } = cursor;
    const children = type === 'identifier' ? NO_CHILDREN : copyChildren(cursor, depth + 1);
    return { type, field, named: true, start, end, children };
  }

  function copyChildren(cursor: TreeCursor, depth: number): ParseNode[] {
    if (depth > MAX_DEPTH || !cursor.gotoFirstChild()) return NO_CHILDREN;
    const children: ParseNode[] = [];
    do {
      const sample = sampleAt(cursor);
      if (sample) children.push(sample.named ? copyNamed(cursor, sample.type, depth) : sample);
    } while (cursor.gotoNextSibling());
    cursor.gotoParent();
    // A grown array keeps room for 17 items, and most have two.
    return children.slice();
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

/** Several times quicker than `flat`, which matters at a few calls for each node. */
export const asArray = <T>(found: T | T[] | undefined): T[] => (Array.isArray(found) ? found : found ? [found] : []);

const fits = (child: ParseNode, pick: string): boolean =>
  child.named && (pick[0] === '#' ? child.type === pick.slice(1) : child.field === pick);

export function pickAll(node: ParseNode | undefined, pick: Pick | undefined): ParseNode[] {
  if (!node || pick === undefined) return [];
  if (typeof pick === 'string') return node.children.filter((child) => fits(child, pick));
  return asArray(typeof pick === 'number' ? namedChildren(node).at(pick) : pick(node));
}

export const pickOne = (node: ParseNode | undefined, pick: Pick | undefined): ParseNode | undefined =>
  typeof pick === 'string' ? node?.children.find((child) => fits(child, pick)) : pickAll(node, pick)[0];

/** Each pick within what the one before found. */
export const within =
  (...picks: Pick[]): Pick =>
  (node) =>
    picks.reduce<ParseNode[]>((found, pick) => found.flatMap((each) => pickAll(each, pick)), [node]);

/** What any of the picks finds. */
export const unionOf =
  (...picks: Pick[]): Pick =>
  (node) =>
    picks.flatMap((pick) => pickAll(node, pick));

/** The named children that none of the picks finds. */
export const allBut =
  (...picks: Pick[]): Pick =>
  (node) => {
    const taken = pickAll(node, unionOf(...picks));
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
