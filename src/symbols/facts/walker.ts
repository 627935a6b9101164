import type { TextDocument } from 'vscode-languageserver-textdocument';
import type { Tree } from 'web-tree-sitter';
import type { Assign, Callable, Class, Qualifiers, Syntax, SyntaxFacts } from '../../domain/syntax-facts.ts';
import { asArray, copyTree, type ParseNode, type Pick, pickAll } from './parse-node.ts';
import { type Regroup, regrouped } from './regroup.ts';

export type FactRule = (node: ParseNode, walker: Walker) => Syntax | Syntax[];

/** One language's table. */
export interface FactRules {
  /** By node type. A type without a rule gives what its children give. */
  nodes: Record<string, FactRule>;
  /** Decorators, annotations and attributes. They may stand inside their declaration or before it. */
  decorators?: string[];
  /** Named nodes that hold modifiers, as keywords or as decorators. */
  modifiers?: string[];
  /** Keywords that are values or names, such as `nil`, where the grammar has no named node for them. */
  keywords?: string[];
  regroup?: Regroup;
}

const MODIFIERS = new Set(
  'export default public protected private internal static abstract override virtual extern partial pub const final readonly async get set interface enum'.split(
    ' ',
  ),
);

const isDeclaration = (node: Syntax): node is Assign | Callable | Class =>
  node.kind === 'assign' || node.kind === 'function' || node.kind === 'class';

function attach(node: Assign | Callable | Class, { decorators = [], modifiers = [] }: Qualifiers): void {
  if (decorators.length > 0) node.decorators = [...decorators, ...(node.decorators ?? [])];
  if (modifiers.length > 0) node.modifiers = [...modifiers, ...(node.modifiers ?? [])];
  node.line = Math.min(node.line, decorators[0]?.line ?? node.line);
}

/** Turns a parse tree into syntax facts, by one language's table. */
export class Walker {
  constructor(
    private readonly rules: FactRules,
    private readonly source: TextDocument,
  ) {}

  text(node: { start: number; end: number } | undefined): string {
    return node ? this.source.getText().slice(node.start, node.end) : '';
  }

  line(node: ParseNode): number {
    return this.source.positionAt(node.start).line + 1;
  }

  span(node: ParseNode): { line: number; endLine: number } {
    return { line: this.line(node), endLine: this.source.positionAt(Math.max(node.start, node.end - 1)).line + 1 };
  }

  read(node: ParseNode): Syntax[] {
    const rule = this.rules.nodes[node.type];
    return rule ? asArray(rule(node, this)) : this.children(node);
  }

  /** All that the picked children give, as for the statements of a body. */
  all(node: ParseNode | undefined, pick: Pick | undefined): Syntax[] {
    const picked = pickAll(node, pick);
    return picked.length === 1 && picked[0] ? this.read(picked[0]) : picked.flatMap((child) => this.read(child));
  }

  /** The picked children as one expression. */
  one(node: ParseNode, pick: Pick | undefined): Syntax {
    return this.joined(node, this.all(node, pick));
  }

  /** One expression for each picked child, as for arguments. */
  each(node: ParseNode, pick: Pick | undefined): Syntax[] {
    return pickAll(node, pick).map((child) => this.joined(child, this.read(child)));
  }

  joined(node: ParseNode, items: Syntax[]): Syntax {
    return items.length === 1 && items[0] ? items[0] : { kind: 'other', line: this.line(node), items };
  }

  /** What the children give. Modifiers among them go to each declaration that follows, and decorators to the next. */
  children(node: ParseNode): Syntax[] {
    const found: Syntax[] = [];
    const waiting: Required<Qualifiers> = { decorators: [], modifiers: [] };
    for (const child of node.children) {
      if (this.collect(child, waiting) || !child.named) continue;
      for (const item of this.read(child)) {
        found.push(item);
        if (!isDeclaration(item)) continue;
        attach(item, waiting);
        waiting.decorators = [];
      }
    }
    return found;
  }

  /** Gives a declaration the modifiers and decorators that its node holds. */
  declare<T extends Assign | Callable | Class>(node: ParseNode, declaration: T): T {
    const declared: Required<Qualifiers> = { decorators: [], modifiers: [] };
    for (const child of node.children) this.collect(child, declared);
    attach(declaration, declared);
    return declaration;
  }

  private collect(node: ParseNode, into: Required<Qualifiers>): boolean {
    if (!node.named && MODIFIERS.has(node.type)) into.modifiers.push(node.type);
    else if (this.rules.decorators?.includes(node.type)) into.decorators.push(...this.read(node));
    else if (!this.rules.modifiers?.includes(node.type)) return false;
    else if (node.children.length === 0 && MODIFIERS.has(this.text(node))) into.modifiers.push(this.text(node));
    else for (const child of node.children) this.collect(child, into);
    return true;
  }
}

export function readFacts(tree: Tree, rules: FactRules, source: TextDocument): SyntaxFacts {
  const root = copyTree(tree, rules.keywords);
  return new Walker(rules, source).read(rules.regroup ? regrouped(root, rules.regroup) : root);
}
