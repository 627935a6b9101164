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

/** Stand-ins for `<details>`, `</details>` and `<br>`. They are control characters, which no input keeps. */
export const [FOLD, UNFOLD, BREAK] = ['\u0001', '\u0002', '\u0003'];

const TAG = /(\n[ \t]{0,40})?<(\/?)([a-z][a-z\d]{0,9})(?:\s[^<>]{0,1000})?\/?>/gi;
const AROUND: Record<string, string> = {
  ...{ b: '**', strong: '**', s: '~~', del: '~~', strike: '~~', code: '`', tt: '`', pre: '\n```\n' },
  ...Object.fromEntries('a em i u ins kbd span font sub sup mark small thead tbody'.split(' ').map((tag) => [tag, ''])),
  ...Object.fromEntries('p div blockquote table'.split(' ').map((tag) => [tag, '\n\n'])),
};

/** Rewrites the HTML that people format with as Markdown. A tag that is never closed, such as `<id>`, stays text. */
export function withoutHtml(markdown: string): string {
  const parts = stretches(markdown);
  const prose = parts.flatMap((part) => (part.kind === 'prose' ? [part.text] : [])).join('');
  const closed = new Set([...prose.matchAll(/<\/([a-z\d]{1,10})>/gi)].map((match) => match[1]?.toLowerCase()));
  let [lists, items, rows, cells] = [0, 0, 0, 0];

  function block(tag: string, closing: boolean): string | undefined {
    if (tag === 'details') return `\n\n${closing ? UNFOLD : FOLD}\n\n`;
    if (/^(?:h[1-6]|summary)$/.test(tag)) return closing ? '\n\n' : `\n\n${'#'.repeat(Number(tag[1]) || 6)} `;
    if (tag === 'ul' || tag === 'ol') {
      lists = Math.max(0, lists + (closing ? -1 : 1));
      if (lists === 0) items = 0;
      return lists === 0 ? '\n\n' : '';
    }
    if (tag === 'li') {
      items++;
      return closing ? '' : `\n${'  '.repeat(Math.min(Math.max(lists - 1, 0), 50))}- `;
    }
    if (tag === 'table') rows = 0;
    if (tag === 'td' || tag === 'th') return closing ? ' |'.repeat(Math.sign(++cells)) : ' ';
    if (tag !== 'tr') return tag === 'p' && items > 0 ? ' ' : undefined;
    if (closing) return rows++ === 0 ? `\n|${'-|'.repeat(cells)}` : '';
    cells = 0;
    return '\n|';
  }

  function rewrite(whole: string, lead: string | undefined, slash: string, name: string): string {
    const tag = name.toLowerCase();
    if (tag === 'br') return BREAK;
    if (tag === 'hr' && lead) return '\n\n***\n\n';
    if (tag === 'img' && lead && whole.includes('src=')) return lead;
    if (!closed.has(tag) && !(tag === 'li' && lists > 0)) return whole;
    const markup = block(tag, slash !== '');
    if (markup !== undefined) return markup;
    return Object.hasOwn(AROUND, tag) ? `${/^t(?:head|body)/.test(tag) ? '' : (lead ?? '')}${AROUND[tag]}` : whole;
  }

  return parts.map((part) => (part.kind === 'prose' ? part.text.replace(TAG, rewrite) : part.text)).join('');
}
