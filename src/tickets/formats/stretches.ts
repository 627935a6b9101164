const CODE_OR_COMMENT =
  /^[ \t>]{0,40}(`{3,}(?![^\n]*`)|~{3,})|(?<![`\\])(`{1,3})(?!`)[^\n]{1,1000}?(?<!`)\2(?!`)|<!--/gm;

export interface Stretch {
  kind: 'prose' | 'fence' | 'code';
  text: string;
}

function fenceEnd(text: string, from: number, fence: string): number {
  const close = new RegExp(`\\n[ \\t>]{0,40}${fence[0]}{${fence.length},}[ \\t]*(?=\\n|$)`, 'g');
  close.lastIndex = from;
  return close.test(text) ? close.lastIndex : text.length;
}

/** Markdown cut into prose, fenced blocks and code spans, without its HTML comments. */
export function stretches(markdown: string): Stretch[] {
  const found: Stretch[] = [];
  const next = new RegExp(CODE_OR_COMMENT);
  const lastClose = markdown.lastIndexOf('-->');
  let prose = '';
  let at = 0;
  for (let match = next.exec(markdown); match; match = next.exec(markdown)) {
    const startsLine = match.index === 0 || markdown[match.index - 1] === '\n';
    const comment = match[0] === '<!--';
    // As on GitHub, a comment that is never closed hides the rest only if it starts a line.
    if (comment && lastClose < match.index && !startsLine) continue;
    prose += markdown.slice(at, match.index);
    if (comment) {
      at = lastClose < match.index ? markdown.length : markdown.indexOf('-->', match.index) + 3;
      if (startsLine && markdown[at] === '\n') at++;
    } else {
      at = match[1] ? fenceEnd(markdown, next.lastIndex, match[1]) : next.lastIndex;
      found.push(
        { kind: 'prose', text: prose },
        { kind: match[1] ? 'fence' : 'code', text: markdown.slice(match.index, at) },
      );
      prose = '';
    }
    next.lastIndex = at;
  }
  return [...found, { kind: 'prose', text: prose + markdown.slice(at) }];
}
