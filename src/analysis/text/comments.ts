import type { FileVersion } from '../../domain/change.ts';
import type { Range } from '../../domain/symbol.ts';
import { onceForEach } from '../once-for-each.ts';

const MARKUP_FILE = /\.(?:adoc|asciidoc|csproj|markdown|md[cx]?|props|rst|svg|txt|xaml|xml|xsd)$/i;
const STYLE_FILE = /\.(?:css|less|s[ac]ss|html?|vue|svelte|astro)$/i;

const MARKUP_COMMENT = /<!--[\s\S]*?(?:-->|$)/g;
const BLOCK_COMMENT = /(?<!\S)(?:\/\*[\s\S]*?(?:\*\/|$)|\{#[\s\S]*?(?:#\}|$)|\(\*\s[\s\S]*?(?:\*\)|$))/;
const LINE_COMMENT = /(?<!\S)(?:\/\/|#+(?!\S)|--(?!\S)).*/;
// In a style sheet, a line that starts with `#` selects an id.
const COMMENT_LINE = /(?<![^\n])[ \t]*(?:[#;%]|REM\s).*/;
const QUOTED = /"[^"\n]*"/;

const anyOf = (...patterns: RegExp[]) => new RegExp(patterns.map(({ source }) => source).join('|'), 'g');
const STYLE_COMMENT = anyOf(QUOTED, MARKUP_COMMENT, BLOCK_COMMENT, LINE_COMMENT);
const ANY_COMMENT = anyOf(STYLE_COMMENT, COMMENT_LINE);

/** Where no parser has read the file, whatever looks like a comment in a common language counts as one. */
function withoutLikelyComments({ path, lines }: FileVersion): string[] {
  const pattern = MARKUP_FILE.test(path) ? MARKUP_COMMENT : STYLE_FILE.test(path) ? STYLE_COMMENT : ANY_COMMENT;
  const code = lines.join('\n').replace(pattern, (found) => (found[0] === '"' ? found : found.replace(/[^\n]/g, '')));
  return lines.length > 0 ? code.split('\n') : [];
}

function withoutRanges(lines: readonly string[], ranges: readonly Range[]): string[] {
  const code = lines.map(() => '');
  const endOfFile = { line: lines.length, character: 0 };
  let from = { line: 0, character: 0 };
  for (const { start, end } of [...ranges, { start: endOfFile, end: endOfFile }]) {
    for (let line = from.line; line <= start.line && line < lines.length; line++) {
      const first = line === from.line ? from.character : 0;
      code[line] += lines[line]?.slice(first, line === start.line ? start.character : undefined) ?? '';
    }
    from = end;
  }
  return code;
}

/** The same lines without comments and docstrings, which are claims about code and not code. */
export const withoutComments = onceForEach((file: FileVersion): readonly string[] =>
  file.comments ? withoutRanges(file.lines, file.comments) : withoutLikelyComments(file),
);
