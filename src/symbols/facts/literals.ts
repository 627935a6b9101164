import type { Literal, Syntax } from '../../domain/syntax-facts.ts';
import { cutToLength } from '../limits.ts';
import { namedChildren, type ParseNode, type Pick } from './parse-node.ts';
import type { FactRule, Walker } from './walker.ts';

const MAX_STRING = 400;
const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r' };

export const constant =
  (value: Literal['value']): FactRule =>
  (node, walker) => ({ kind: 'literal', line: walker.line(node), value });

export const boolean: FactRule = (node, walker) => constant(/^true$/i.test(walker.text(node)))(node, walker);

export const number: FactRule = (node, walker) => {
  const digits = walker.text(node).replace(/[_']/g, '');
  const value = /^0[xob]/i.test(digits) ? Number(digits.replace(/[lun]+$/i, '')) : Number.parseFloat(digits);
  return Number.isFinite(value) ? constant(value)(node, walker) : [];
};

function unquoted(literal: string): string {
  const [opening = '', prefix = '', quote = ''] = literal.match(/^([a-z@$\d]{0,3}#*)("""|'''|["'`])/i) ?? [];
  const inner = quote ? literal.slice(opening.length, literal.lastIndexOf(quote)) : literal;
  return /[r@]/i.test(prefix) ? inner : inner.replace(/\\([ntr"'`\\])/g, (_, letter) => ESCAPES[letter] ?? letter);
}

function stringLiteral(line: number, text: string, parts: Syntax[]): Literal {
  return { kind: 'literal', line, value: cutToLength(text, MAX_STRING), ...(parts.length > 0 && { parts }) };
}

/** A string in quotes. `interpolations` are the children that it fills in. */
export const string =
  (...interpolations: string[]): FactRule =>
  (node: ParseNode, walker: Walker) => {
    const holes = node.children.filter(({ type }) => interpolations.includes(type));
    const starts = [node.start, ...holes.map(({ end }) => end)];
    const pieces = starts.map((start, index) => walker.text({ start, end: holes[index]?.start ?? node.end }));
    const parts = walker.each(node, () => holes);
    return stringLiteral(walker.line(node), unquoted(pieces.join('{}')), parts);
  };

/** Strings that stand side by side, and are one. */
export const adjacentStrings =
  (pieces: Pick = namedChildren): FactRule =>
  (node, walker) => {
    const literals = walker.all(node, pieces).filter((piece) => piece.kind === 'literal');
    const parts = literals.flatMap((piece) => piece.parts ?? []);
    return stringLiteral(walker.line(node), literals.map(({ value }) => value).join(''), parts);
  };

/** Text without quotes, such as that of a JSX element. */
export const bareText: FactRule = (node, walker) => {
  const text = walker.text(node);
  const first = text.search(/\S/);
  return first < 0 ? [] : stringLiteral(walker.line({ ...node, start: node.start + first }), text.trim(), []);
};

/** Wraps a rule for strings, where the marks around an interpolation stand outside its node, as in `\(count)`. */
export const withHolesMarked =
  (marked: string, rule: FactRule): FactRule =>
  (node, walker) =>
    [rule(node, walker)]
      .flat()
      .map((read) =>
        read.kind === 'literal' ? { ...read, value: String(read.value).replaceAll(marked, '{}') } : read,
      );
