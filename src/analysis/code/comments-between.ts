import type { FileVersion } from '../../domain/change.ts';

/** Each line of the comments and docstrings that start on these lines, without the code beside it. */
export function commentsBetween(
  file: FileVersion,
  startLine: number,
  endLine: number,
): { line: number; text: string }[] {
  return (file.comments ?? [])
    .filter(({ start }) => start.line + 1 >= startLine && start.line < endLine)
    .flatMap(({ start, end }) =>
      file.lines
        .slice(start.line, end.line + 1)
        .map((text, at) => ({ line: start.line + at + 1, text: text.slice(at === 0 ? start.character : 0) })),
    );
}
