import type { CodeSymbol, Range } from '../../../domain/symbol.ts';
import { docComment } from '../../doc-comment.ts';
import { isCallable } from '../../kinds.ts';
import { unquote } from '../../languages/language.ts';
import { callbackName, leadingTitle } from '../../languages/script-callbacks.ts';
import { MAX_NAME, oneLine } from '../../limits.ts';
import { findName } from '../../lsp/read-reply.ts';
import type { OpenDocument } from '../../lsp/server-spec.ts';
import { signatureFromText } from '../../signature.ts';
import type { SourceText } from '../../source-text.ts';
import { nest } from '../../tree.ts';
import type { Call } from './calls.ts';
import { isFunctionValue, textBefore, valueAfter } from './syntax.ts';

interface Place {
  source: SourceText;
  parent: CodeSymbol | null;
  local: boolean;
}

const KEYWORDS = /(?:export\s{1,8})?(?:declare\s{1,8})?\b(const|let|var|using)\s{1,40}$/;
const ASSIGNMENT = /(?<![\w$.])([\w$.]+)\.([\w$]+)\s*=\s*$/;
const LOOK_AHEAD = 4000;

const isAnonymous = ({ name }: CodeSymbol): boolean => /^<\w+>$|^(?:new)?\(\)$|^\[\]$|\) callback$|…$/.test(name);

function statementRange(source: SourceText, start: number, { end }: Range): Range {
  const offset = source.offsetAt(end);
  return source.range(start, source.text[offset] === ';' ? offset + 1 : offset);
}

function asCall(symbol: CodeSymbol, call: Call, { source, local }: Place): CodeSymbol | null {
  const args = source.text.slice(call.argumentsAt, call.argumentsAt + LOOK_AHEAD);
  const name = callbackName(call.callee, args, local || call.wrapped);
  if (!name) return null;
  const range = statementRange(source, source.offsetAt(call.range.start), call.range);
  const selection_range = source.range(call.argumentsAt, call.argumentsAt + (leadingTitle(args)?.length ?? 0));
  const head = source.slice({ start: range.start, end: symbol.range.start });
  const detail = oneLine(
    `${head.slice(0, LOOK_AHEAD).replace(/\(\s+/, '(')}${signatureFromText(source.slice(symbol.range))}`,
    MAX_NAME,
  );
  return { ...symbol, name: oneLine(name, MAX_NAME), detail, range, selection_range };
}

/** `exports.total = function () {}` or `Cart.prototype.total = …`. */
function asAssignment(symbol: CodeSymbol, source: SourceText): CodeSymbol | null {
  const offset = source.offsetAt(symbol.range.start);
  const [all, target = '', name = ''] = textBefore(source, offset).match(ASSIGNMENT) ?? [];
  if (!all) return null;
  const nameAt = offset - all.length + target.length + 1;
  const type = target.match(/^([\w$]+)\.prototype$/)?.[1];
  const range = statementRange(source, offset - all.length, symbol.range);
  return {
    ...symbol,
    ...(type ? { name: `${type}.${name}`, kind: 'method' } : { name }),
    range,
    selection_range: source.range(nameAt, nameAt + name.length),
  };
}

const afterName = (source: SourceText, { selection_range, range }: CodeSymbol): string =>
  source.slice({ start: selection_range.end, end: range.end }).slice(0, LOOK_AHEAD);

function asVariable(symbol: CodeSymbol, { source, local }: Place): CodeSymbol | null {
  if (symbol.name === 'default') return symbol;
  const offset = source.offsetAt(symbol.range.start);
  const before = textBefore(source, offset);
  const [prefix = '', keyword] = before.match(KEYWORDS) ?? [];
  const value = valueAfter(afterName(source, symbol), '=');
  // Without a keyword, only a later declarator counts: not a destructured name, nor an assignment.
  if (!keyword && !(value && before.trimEnd().endsWith(','))) return null;
  const range = statementRange(source, offset - prefix.length, symbol.range);
  if (isFunctionValue(value)) return { ...symbol, range, kind: 'function' };
  if (/^class\b/.test(value)) return { ...symbol, range, kind: 'class' };
  const inLoop = before.slice(0, before.length - prefix.length).endsWith('(');
  if (local || inLoop || /^require\([^()]*\)$/.test(value)) return null;
  return { ...symbol, range, kind: keyword === 'const' ? 'constant' : 'variable' };
}

function asProperty(symbol: CodeSymbol, { source, parent, local }: Place): CodeSymbol | null {
  const rest = afterName(source, symbol);
  if (rest.startsWith('(')) return symbol;
  const member = parent?.kind === 'class' || parent?.kind === 'interface';
  if (isAnonymous(symbol)) return null;
  if (member) return isFunctionValue(valueAfter(rest, '=')) ? { ...symbol, kind: 'method' } : symbol;
  return !local && isFunctionValue(valueAfter(rest, ':')) ? { ...symbol, kind: 'method' } : null;
}

function asDeclared(symbol: CodeSymbol, call: Call | undefined, place: Place): CodeSymbol | null {
  const { source, parent } = place;
  if (/^@(?:typedef|callback|enum)\b/.test(source.slice(symbol.range))) return null;
  if (symbol.kind === 'variable' || symbol.kind === 'constant') return asVariable(symbol, place);
  if (symbol.kind === 'property') return asProperty(symbol, place);
  const given =
    (call && asCall(symbol, call, place)) ??
    (['function', 'class'].includes(symbol.kind) ? asAssignment(symbol, source) : null);
  if (given) return given;
  const isValueOfParent =
    parent?.range.end.line === symbol.range.end.line &&
    /[=:]\s*$/.test(textBefore(source, source.offsetAt(symbol.range.start)));
  // `const Card = memo(function Card() {})` is one thing.
  const repeatsParent = parent?.name === symbol.name && parent.kind === 'constant';
  if (isAnonymous(symbol) || isValueOfParent || repeatsParent) return null;
  const named = source.slice(symbol.selection_range) !== '';
  return named ? symbol : { ...symbol, selection_range: findName(symbol.name, symbol.range, source) };
}

function signatureOf({ range, selection_range }: CodeSymbol, source: SourceText): string | null {
  const decorated = source.text[source.offsetAt(range.start)] === '@' && selection_range.start.line > range.start.line;
  const start = decorated ? { line: selection_range.start.line, character: 0 } : range.start;
  return signatureFromText(
    source
      .slice({ start, end: range.end })
      .slice(0, LOOK_AHEAD)
      .replace(/^\s*(?:@[\w$.]+(?:\([^()]*\))?\s+)*/, ''),
  );
}

/** Turns the server's navigation tree into declarations: without locals, with whole statements, tests by their titles. */
export function refine(
  symbols: CodeSymbol[],
  calls: Map<CodeSymbol, Call>,
  { source, language }: OpenDocument,
): CodeSymbol[] {
  // By place, since a call with two callbacks is one symbol.
  const kept = new Map<number, CodeSymbol>();
  const visit = (symbol: CodeSymbol, place: Place): void => {
    const declared = asDeclared(symbol, calls.get(symbol), place);
    if (declared) {
      kept.set(source.offsetAt(declared.selection_range.start), {
        ...declared,
        name: calls.has(symbol) ? declared.name : unquote(declared.name) || declared.name,
        detail: declared.detail ?? signatureOf(declared, source),
        docstring: docComment(source, declared.range.start, language.comments),
      });
    }
    const { kind } = declared ?? symbol;
    const accessor = kind === 'property' && afterName(source, symbol).startsWith('(');
    const local = isCallable(kind) || accessor || (place.local && kind !== 'class');
    for (const child of symbol.children) visit(child, { source, parent: declared ?? symbol, local });
  };
  for (const symbol of symbols) visit(symbol, { source, parent: null, local: false });
  return nest([...kept.values()]);
}
