/**
 * A file's code as one small tree that is the same in every language. `analysis/code` lists its calls, literals,
 * conditions and the rest, each with its context. Lines count from 1.
 */
export type SyntaxFacts = Syntax[];

interface Node<Kind extends string> {
  kind: Kind;
  line: number;
}

interface Span<Kind extends string> extends Node<Kind> {
  endLine: number;
}

export interface Literal extends Node<'literal'> {
  /** A string is without its quotes, and has `{}` in the place of each interpolation. */
  value: string | number | boolean | null;
  /** What a string interpolates. */
  parts?: Syntax[];
}

/** A use of a name, or of a dotted path such as `config.MAX_NIGHTS`. `type` is a name in a type annotation. */
export interface Name extends Node<'name' | 'type'> {
  name: string;
}

/** `f().key` or `table[key]`. */
export interface Member extends Node<'member'> {
  of: Syntax;
  key: Syntax;
}

/** Also `new X()`, a macro, a JSX component and an `assert` statement. */
export interface Call extends Span<'call'> {
  /** Dotted, without inner arguments: `mailer.send`, `expect().not.toBe`. */
  callee: string;
  /** The receiver, where it is more than a dotted name. */
  on?: Syntax;
  args: Syntax[];
}

export interface Binary extends Node<'binary'> {
  /** As C spells it, so `and` is `&&`, and `===` and `is` are `==`. Also `in`, `not in`, `**`, `//` and `??`. */
  op: string;
  left: Syntax;
  right: Syntax;
}

export interface Unary extends Node<'not' | 'negative'> {
  of: Syntax;
}

/** An entry of an object or a map, a keyword argument, or a JSX attribute. */
export interface Pair extends Node<'pair'> {
  key: string;
  value: Syntax;
}

/** `list` is an array, tuple, set, object or map. `block` holds statements. `other` is any other expression. */
export interface Group extends Node<'list' | 'block' | 'other'> {
  items: Syntax[];
}

export interface Qualifiers {
  decorators?: Syntax[];
  /** Keywords as written, such as `export`, `public`, `private`, `static`, `override` and `const`. */
  modifiers?: string[];
}

/** An assignment, or the declaration of a variable, a constant or a field. */
export interface Assign extends Span<'assign'>, Qualifiers {
  target: Syntax;
  /** `=`, `+=` and so on. */
  op: string;
  value?: Syntax;
}

/** Also `a ? b : c`. */
export interface If extends Span<'if'> {
  test: Syntax;
  body: Syntax[];
  otherwise?: Syntax[];
}

/** `head` is what a loop runs over, what a switch looks at, a case's values, or what is caught. */
export interface Clause extends Span<'loop' | 'switch' | 'case' | 'catch'> {
  head: Syntax[];
  body: Syntax[];
}

/** `jump` is `break` or `continue`. A function whose body is one expression returns it. */
export interface Exit extends Node<'return' | 'throw' | 'jump'> {
  value?: Syntax;
}

export interface Parameter {
  name: string;
  /** The default. */
  value?: Syntax;
}

/** A function, a method or a lambda. Its lines include its decorators. */
export interface Callable extends Span<'function'>, Qualifiers {
  /** A lambda has the name that it is assigned to, or none. */
  name?: string;
  /** The type that a method belongs to, where it is declared outside that type. */
  receiver?: string;
  parameters: Parameter[];
  /** Absent from an abstract method or a signature. A docstring and `pass` are left out. */
  body?: Syntax[];
}

/** Also an interface, a struct or an enum. */
export interface Class extends Span<'class'>, Qualifiers {
  name: string;
  /** What it extends or implements. */
  bases: string[];
  body: Syntax[];
}

export interface Import extends Node<'import'> {
  /** The module as written. It is empty in `export { a }`. */
  from: string;
  /** `*` stands for the whole module. */
  names: [name: string, alias: string][];
  exported?: true;
}

export type Syntax =
  | Literal
  | Name
  | Member
  | Call
  | Binary
  | Unary
  | Pair
  | Group
  | Assign
  | If
  | Clause
  | Exit
  | Callable
  | Class
  | Import;
