import { InputError } from '../domain/errors.ts';

/** GitHub allows a body of 65,536 characters, and Jira by default 32,767 a field. */
export const LIMITS = {
  characters: 200_000,
  lines: 5_000,
  nodes: 100_000,
  nesting: 40,
  criteria: 200,
  specCharacters: 400_000,
  specItems: 2_000,
} as const;

const ADVICE: Record<keyof typeof LIMITS, [unit: string, fix: string]> = {
  characters: ['characters in one field', 'Move logs and data to an attachment.'],
  lines: ['lines in one field', 'Move logs and data to an attachment.'],
  nodes: ['formatted pieces in one field', 'Move large tables to an attachment.'],
  nesting: ['levels of nesting', 'Flatten its lists and quotes.'],
  criteria: ['criteria', 'Split it into smaller tickets.'],
  specCharacters: ['characters in all its files', 'Split it into smaller specs.'],
  specItems: ['criteria and tasks', 'Split it into smaller specs.'],
};

export function checkLimit(limit: keyof typeof LIMITS, count: number): void {
  if (count <= LIMITS[limit]) return;
  const [unit, fix] = ADVICE[limit];
  throw new InputError(`The ticket has more than ${LIMITS[limit].toLocaleString('en-US')} ${unit}. ${fix}`);
}

export function checkSize(text: string): void {
  checkLimit('characters', text.length);
  checkLimit('lines', text.split('\n').length);
}
