interface Syntax {
  /** Finds the next opening of a comment or a string. */
  opening: RegExp;
}

const SLASHES: Syntax = { opening: /(?<![:\\])\/\/|(?<![\w*/\\])\/\*|"""|["'`]/g };
const PYTHON: Syntax = { opening: /#|"""|'''|["']/g };
const HASH: Syntax = { opening: /(?<!\S)#|^=begin|<#|["']/g };
const MIXED: Syntax = { opening: /(?<![:\\])\/\/|(?<![\w*/\\])\/\*|<!--|(?<!\S)#(?=\s)|["']/g };
const DASHES: Syntax = { opening: /--\[\[|--|\/\*|\{-|["']/g };
const MARKUP: Syntax = { opening: /<!--/g };
const UNKNOWN: Syntax = {
  opening: /(?<!\S)(?:\/\/|\/\*|#(?=\s|#)|--(?=\s))|<!--|\{#|\(\*(?=\s|$)|^\s{0,80}(?:;|%|'|!|REM\s)|"""/g,
};

const EXTENSIONS: [Syntax, string][] = [
  [SLASHES, 'c cc cjs cpp cs css cts cxx dart go gradle groovy h hpp java js json jsonc jsx kt kts less m mjs mm mts'],
  [SLASHES, 'proto rs scala scss swift ts tsx'],
  [PYTHON, 'py pyi pyx'],
  [HASH, 'bash cmake dockerfile makefile mk pl properties ps1 r rb sh toml yaml yml zsh'],
  [MIXED, 'astro hcl htm html php svelte tf vue'],
  [DASHES, 'elm hs lua sql'],
  [MARKUP, 'adoc asciidoc csproj markdown md mdc mdx props rst svg txt xaml xml xsd'],
];
const SYNTAX = new Map(EXTENSIONS.flatMap(([syntax, names]) => names.split(' ').map((name) => [name, syntax])));

const BLOCK_ENDS: Record<string, string> = {
  '/*': '*/',
  '<!--': '-->',
  '--[[': ']]',
  '{-': '-}',
  '{#': '#}',
  '(*': '*)',
  '<#': '#>',
  '=begin': '=end',
};
const LONG_QUOTES = new Set(['"""', "'''", '`']);

function endOfString(line: string, quote: string, from: number): number {
  for (let at = from; at < line.length; at++) {
    if (line[at] === '\\') at++;
    else if (line.startsWith(quote, at)) return at;
  }
  return -1;
}

/** The same lines without comments and docstrings, which are claims about code and not code. */
export function withoutComments(path: string, lines: readonly string[]): string[] {
  const syntax = SYNTAX.get(path.slice(Math.max(path.lastIndexOf('.'), path.lastIndexOf('/')) + 1).toLowerCase());
  const { opening } = syntax ?? UNKNOWN;
  let open: { end: string; kept: boolean } | null = null;
  let continued = false;

  return lines.map((line) => {
    let code = '';
    let at = 0;
    while (at < line.length) {
      if (open) {
        const end = open.kept ? endOfString(line, open.end, at) : line.indexOf(open.end, at);
        const next = end < 0 ? line.length : end + open.end.length;
        if (open.kept) code += line.slice(at, next);
        if (end >= 0) open = null;
        at = next;
        continue;
      }
      opening.lastIndex = at;
      const found = opening.exec(line);
      code += line.slice(at, found?.index);
      if (!found) break;
      const mark = found[0];
      at = found.index + mark.length;
      const blockEnd = BLOCK_ENDS[mark];
      if (blockEnd) open = { end: blockEnd, kept: false };
      else if (LONG_QUOTES.has(mark)) {
        // A long string that is a statement by itself is a docstring.
        open = { end: mark, kept: continued || !/^\s*[rRuU]?$/.test(code) };
        code += open.kept ? mark : '';
      } else if (syntax && (mark === '"' || mark === "'")) {
        const end = endOfString(line, mark, at);
        const next = end < 0 ? at : end + 1;
        code += line.slice(found.index, next);
        at = next;
      } else break;
    }
    const last = code.trimEnd().at(-1);
    if (last) continued = '(,=[+\\?>'.includes(last) || (syntax === SLASHES && last === ':');
    return code;
  });
}
