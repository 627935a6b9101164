import type { Syntax } from '../../../domain/syntax-facts.ts';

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
