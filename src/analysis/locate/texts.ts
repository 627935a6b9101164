import type { Codebase } from '../code/codebase.ts';
import type { Statement } from './statements.ts';

/** What a message fills in, in a ticket or in code, and its sample numbers. */
export const VARIABLE = /<[\w -]{1,40}>|\$?\{[^{}]{0,40}\}|%[sdvw]|\b[NX]\b|\d+/g;

/** The words of a text, in lower case and between spaces. */
export const bareWords = (text: string): string =>
  ` ${
    text
      .replace(VARIABLE, ' ')
      .toLowerCase()
      .match(/\p{L}+/gu)
      ?.join(' ') ?? ''
  } `;

export function sentencesIn({ facts }: Statement, code: Codebase): string[] {
  const values = facts.map(({ node, file }) => code.valueOf(node, file));
  return values.filter((value): value is string => typeof value === 'string' && /\p{L} +\p{L}/u.test(value));
}

export function saysMessage(statement: Statement, message: string, code: Codebase): boolean {
  return [statement.text, ...sentencesIn(statement, code)].some((text) => bareWords(text).includes(bareWords(message)));
}
