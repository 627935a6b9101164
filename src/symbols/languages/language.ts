import type { Node } from 'web-tree-sitter';
import type { Kind } from '../kinds.ts';

export interface Declaration {
  kind: Kind;
  /** The node that holds the name. */
  at: Node;
  /** Default: the text of `at`. */
  name?: string;
  /** All of the declaration. Default: the node that the rule was given. */
  node?: Node;
  /** A later sibling that the declaration runs on to. */
  last?: Node;
  /** Where the signature ends. Default: the `body` field, or else the first brace or line end. */
  body?: Node | null;
  /** Default: the comment above. */
  docstring?: string | null;
}

export interface Context {
  /** The nearest declaration around the node. */
  owner: Declaration | null;
  /** The node is in a function's code. */
  local: boolean;
}

export type Rule = (node: Node, context: Context) => Declaration | Declaration[] | null;

export interface Grammar {
  /** The package and path of the tree-sitter grammar. The build compresses it into `dist`. */
  wasm: string;
  /** The grammar's licence and copyright line, for the notice that goes with that copy. */
  licence: string;
  /** By node type. A bare kind declares the node's `name` field. Variables and fields in code are dropped. */
  rules: Record<string, Kind | Rule>;
  /** Node types that hold code without being listed, such as lambdas. */
  code?: string[];
  /** Parents that belong to the declaration, such as `export`. */
  wrappers?: string[];
  /** Decorators and annotations: part of the range, but not of the signature. */
  attributes?: string[];
  /**
   * Comments that the grammar does not call so, by node type. A test says whether the node is one, as a docstring is.
   * A pattern finds them within the node's text.
   */
  otherComments?: Record<string, ((node: Node) => boolean) | RegExp>;
  /** A character that belongs to the declaration before it, though the grammar puts it outside. */
  terminator?: string;
  /** Blanks out or rewrites what the grammar cannot read. Every offset must stay as it is. */
  prepare?: (text: string) => string;
}

export interface Language {
  name: string;
  /** LSP's language identifier, where it is not the name. */
  id?: string;
  /** Extensions with their dot, or whole file names. The first is the usual extension. */
  files: string[];
  /** Files of another language's extension that are this language where their text has the mark. */
  sharedFiles?: { extension: string; mark: RegExp };
  /** Line comment markers, and `/*` for block comments. */
  comments: string[];
  /** Absent where only an operator's server reads the language. */
  reader?: Grammar | 'markdown';
}

export const C_COMMENTS = ['//', '/*'];

export const vscodeGrammar = (name: string): string => `@vscode/tree-sitter-wasm/wasm/tree-sitter-${name}.wasm`;

export const packGrammar = (name: string): string => `tree-sitter-wasm/${name}/tree-sitter-${name}.wasm`;

export const mit = (holder: string): string => `MIT License. Copyright (c) ${holder}`;

export const field = (node: Node | null | undefined, name: string): Node | null =>
  node?.childForFieldName(name) ?? null;

export const childOfType = (node: Node | null | undefined, ...types: string[]): Node | null =>
  node?.namedChildren.find((child) => types.includes(child.type)) ?? null;

export const declare = (
  kind: Kind,
  at: Node | null | undefined,
  rest: Partial<Declaration> = {},
): Declaration | null => (at ? { kind, at, ...rest } : null);

/** For grammars that have no `name` field: the name is the first child of this type. */
export const byChild =
  (kind: Kind, type: string): Rule =>
  (node) =>
    declare(kind, childOfType(node, type));

/** Whether a statement is nothing but a string of one of these types. */
export const isLoneString =
  (...types: string[]) =>
  (statement: Node): boolean =>
    statement.namedChildCount === 1 && types.includes(statement.firstChild?.type ?? '');

/** For `prepare`: spaces in place of the text, on the same lines. */
export const blank = (text: string): string => text.replace(/[^\n]/g, ' ');

/** One statement that declares several names, as `int a, b`. */
export const declareEach = (kind: Kind, names: (Node | null)[]): Declaration[] =>
  names.flatMap((at) => declare(kind, at) ?? []);

/** A function, or a method where it is the member of a type. */
export const callableKind = ({ owner, local }: Context): Kind =>
  owner && !local && owner.kind !== 'namespace' && owner.kind !== 'module' ? 'method' : 'function';

export const variableKind = (name: string): Kind => (/^[A-Z_][A-Z\d_]*$/.test(name) ? 'constant' : 'variable');

/** The words of a string literal. */
export function unquote(literal: string): string {
  const quote = literal.match(/^(?:"""|["'`])/)?.[0];
  if (!quote) return literal;
  return literal.slice(quote.length, -quote.length).replace(/\\(["'`\\])/g, '$1');
}

/** A test or a group of tests, named by its title. */
export const titled = (title: Node, body: Node | null): Declaration => ({
  kind: 'function',
  at: title,
  name: unquote(title.text).trim() || title.text,
  body,
});
