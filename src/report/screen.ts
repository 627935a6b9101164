import { visible } from './text.ts';

const CODES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, cyan: 36 };

export type Colour = keyof typeof CODES;

export interface Screen {
  width: number;
  paint(colour: Colour, text: string): string;
}

export function createScreen(width: number, coloured: boolean): Screen {
  return { width, paint: (colour, text) => (coloured ? `\u001B[${CODES[colour]}m${text}\u001B[0m` : text) };
}

/** Untrusted text as indented lines that fit the screen. */
export function wrap(text: string, indent: string, { width }: Screen): string[] {
  const lines: string[] = [];
  for (const word of visible(text).split(' ').filter(Boolean)) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + 1 + word.length <= width) lines[lines.length - 1] = `${last} ${word}`;
    else lines.push(indent + word);
  }
  return lines;
}
