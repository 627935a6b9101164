import type { Binary, Call, Literal, Syntax } from '../../domain/syntax-facts.ts';
import { lastName } from './syntax.ts';

/** Undefined where it cannot be known without running the code. */
export type Value = Literal['value'] | undefined;

type Evaluate = (node: Syntax) => Value;

const ARITHMETIC: Record<string, (left: number, right: number) => number> = {
  '+': (left, right) => left + right,
  '-': (left, right) => left - right,
  '*': (left, right) => left * right,
  '/': (left, right) => left / right,
  '//': (left, right) => Math.floor(left / right),
  '%': (left, right) => left % right,
  '**': (left, right) => left ** right,
  '<<': (left, right) => left * 2 ** right,
};

const MAX_STRING = 1000;
const TO_NUMBER =
  /^(?:Number|parseInt|parseFloat|parseLong|u?int\d*|float\d*|Decimal|BigDecimal|BigInt|Atoi|Duration)$/;
const ENVIRONMENT = /(?:^|\.)(?:env|environ|getenv|ENV|GetEnvironmentVariable)(?:\.|$)/i;

/** A read of an environment variable, which counts as unset. */
export function readsEnvironment(node: Syntax): boolean {
  if (node.kind === 'member') return readsEnvironment(node.of);
  if (node.kind === 'call') return ENVIRONMENT.test(node.callee);
  return node.kind === 'name' && ENVIRONMENT.test(node.name);
}

function ofBinary({ op, left, right }: Binary, evaluate: Evaluate): Value {
  if ((op === '??' || op === '||') && readsEnvironment(left)) return evaluate(right);
  const [a, b] = [evaluate(left), evaluate(right)];
  if (a === undefined || b === undefined) return undefined;
  if (op === '+' && (typeof a === 'string' || typeof b === 'string')) return `${a}${b}`.slice(0, MAX_STRING);
  if (op === '==' || op === '!=') return (a === b) === (op === '==');
  if (op === '??' || op === '||' || op === '&&') return (op === '??' ? a === null : !a === (op === '||')) ? b : a;
  const result = typeof a === 'number' && typeof b === 'number' ? ARITHMETIC[op]?.(a, b) : undefined;
  return Number.isFinite(result) ? result : undefined;
}

function ofCall(call: Call, evaluate: Evaluate): Value {
  const [first, second] = call.args;
  if (call.on) return /^(?:lower|toLowerCase|strip|trim)$/.test(lastName(call.callee)) ? evaluate(call.on) : undefined;
  if (readsEnvironment(call)) return second && evaluate(second.kind === 'pair' ? second.value : second);
  if (!first || !TO_NUMBER.test(lastName(call.callee))) return undefined;
  const number = Number(evaluate(first) ?? Number.NaN);
  return Number.isFinite(number) ? number : undefined;
}

/** The value of an expression, given those of its parts. */
export function computed(node: Syntax, evaluate: Evaluate): Value {
  switch (node.kind) {
    case 'literal': {
      const parts = [...(node.parts ?? [])];
      if (parts.length === 0) return node.value;
      const filled = String(node.value).replaceAll('{}', () =>
        String(evaluate(parts.shift() ?? { ...node, parts: [], value: '{}' }) ?? '{}'),
      );
      return filled.slice(0, MAX_STRING);
    }
    case 'binary':
      return ofBinary(node, evaluate);
    case 'call':
      return ofCall(node, evaluate);
    case 'pair':
      return evaluate(node.value);
    case 'not':
    case 'negative': {
      const value = evaluate(node.of);
      if (value === undefined) return undefined;
      return node.kind === 'not' ? !value : typeof value === 'number' ? -value : undefined;
    }
    default:
      return undefined;
  }
}
