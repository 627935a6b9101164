import type { Syntax } from '../../../domain/syntax-facts.ts';
import { idiomsWhere } from '../../text/idioms.ts';

const NEGATION =
  /\b(?:no|not|non|never|nobody|nothing|none|cannot|without|unless|except|missing|absent|disable[sd]?|off|false|nil|null|empty|fail\w*|errors?|lack\w*|un(?!it|iq|ion|der|til)[a-z]{3,}|in(?:valid|active|complete))\b|n't\b/i;

export const isNegated = (text: string): boolean => NEGATION.test(text);

export const isRefusal = (text: string): boolean =>
  idiomsWhere(({ term, said }) => term === '~refusal' && said.test(text)).length > 0;

/** The simple conditions in a test, each with what it gives on the way to the whole test giving `truth`. */
export function conditionsIn(test: Syntax, truth: boolean): [condition: Syntax, truth: boolean][] {
  if (test.kind === 'not') return conditionsIn(test.of, !truth);
  if (test.kind === 'binary' && (test.op === '&&' || test.op === '||'))
    return [...conditionsIn(test.left, truth), ...conditionsIn(test.right, truth)];
  return [[test, truth]];
}

export function truthWithin(test: Syntax, condition: Syntax, truth: boolean): boolean | undefined {
  return conditionsIn(test, truth).find(([each]) => each === condition)?.[1];
}
