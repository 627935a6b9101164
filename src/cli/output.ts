import { createScreen, type Screen } from '../report/screen.ts';
import { clip, visible } from '../report/text.ts';

/** A workflow's runner obeys `##[` anywhere in its log, and `::` at the start of a line. A zero-width space stops it. */
export function withoutRunnerCommands(text: string): string {
  return process.env.GITHUB_ACTIONS ? text.replace(/##(?=\[)|^[^\S\n]*:(?=:)/gm, '$&\u200B') : text;
}

export function print(text: string): void {
  process.stdout.write(`${withoutRunnerCommands(text)}\n`);
}

/** JSON leaves these control characters raw, and a terminal would obey them, as a runner would `##[`. */
export function printJson(value: unknown): void {
  const escaped = (sign: string): string => `\\u${sign.charCodeAt(0).toString(16).padStart(4, '0')}`;
  print(JSON.stringify(value, null, 2).replace(/[\u007F-\u009F\u202A-\u202E\u2066-\u2069]|(?<=##)\[/g, escaped));
}

/** Colour appears only on a terminal. */
export function screen(): Screen {
  const { isTTY, columns } = process.stdout;
  return createScreen(isTTY && columns ? Math.min(columns, 140) : 120, Boolean(isTTY) && process.stdout.hasColors());
}

/** One line of progress on stderr, only on a terminal. Empty text clears it. */
export function progress(text: string): void {
  if (process.stderr.isTTY)
    process.stderr.write(`\r\u001B[K${clip(visible(text), (process.stderr.columns || 80) - 1)}`);
}
