import { asCode } from '../rules/result.ts';

const LONGEST_TITLE = 80;

/** A test's name as code in a reason. Unlike a path, a long title says most at its start. */
export function asTestName({ name }: { name: string }): string {
  const characters = [...name];
  return asCode(characters.length > LONGEST_TITLE ? `${characters.slice(0, LONGEST_TITLE - 1).join('')}…` : name);
}
