import { unixLines } from '../formats/rich-text.ts';
import { stretches } from '../formats/stretches.ts';
import { withoutStruckText } from './corrections.ts';

// Twice what GitHub stores.
const LONGEST_BODY = 131_072;

const QUOTING_TAG = /<(\/?)(blockquote|details|pre|code|del|s|strike)(?:\s[^<>]{0,200})?>/gi;
const QUOTED_FOLD =
  /^\s*<summary>.{0,100}?(?:release notes|change ?log|commits|logs?\b|output|example|\([\w@/.-]+\))/is;

const UNDERLINED_HEADING = /^([^\d\n]{1,80})\n[-=]{3,}$/gm;
const INDENTED_CODE = /(?<=:\n)(?:\n(?: {4}|\t)(?![-*+] |\d+\. ).*)+/g;

function withoutQuotedHtml(text: string): string {
  let [kept, at, depth] = ['', 0, 0];
  let quoting = '';
  for (const tag of text.matchAll(QUOTING_TAG)) {
    const [whole, closing, name = ''] = tag;
    const end = tag.index + whole.length;
    if (depth > 0 && name.toLowerCase() === quoting) {
      depth += closing ? -1 : 1;
      at = end;
    } else if (
      depth === 0 &&
      !closing &&
      (name.toLowerCase() !== 'details' || QUOTED_FOLD.test(text.slice(end, end + 300)))
    ) {
      kept += text.slice(at, tag.index);
      [quoting, depth, at] = [name.toLowerCase(), 1, end];
    }
  }
  // A tag that is never closed was only mentioned.
  return kept + text.slice(at);
}

/** A link's label stands for it if it is a reference itself, and its address otherwise. */
function flatLink(_: string, label: string, url: string): string {
  if (/\/pull\/\d/.test(url)) return url;
  // People edit a template's label and leave its address.
  const key = /^[A-Z][A-Z\d_]+-\d+$/.exec(label)?.[0];
  if (key && url.includes('/browse/')) return `${url.slice(0, url.indexOf('/browse/'))}/browse/${key}`;
  return /\/issues\/\d|\/browse\/|selectedIssue=/.test(url) ? url : label;
}

/** The lines of a description that its author says, without comments, code, quotes, struck text or markup. */
export function ownLines(body: string): string[] {
  const prose = stretches(unixLines(body.slice(0, LONGEST_BODY)))
    .map(({ kind, text }) =>
      kind === 'prose' ? text : (/^`([A-Za-z]\w{1,20}-\d+)`$/.exec(text)?.[1] ?? (kind === 'code' ? '…' : '')),
    )
    .join('');
  return withoutQuotedHtml(withoutStruckText(prose))
    .replace(UNDERLINED_HEADING, '# $1')
    .replace(INDENTED_CODE, '\n')
    .split('\n')
    .filter((line) => !/^\s*(?:>|\[[^\]]{1,100}\]:\s+(?:https?:|#|<>))/.test(line))
    .map((line) =>
      line
        .replace(/!\[[^[\]]{0,200}\]\([^()]{0,2000}\)/g, '')
        .replace(/\[((?:[^[\]]|\[[^[\]]{0,50}\]){0,300})\]\(([^()\s]{1,2000})(?: "[^"]{0,200}")?\)/g, flatLink)
        .replace(/<a href="([^"]{1,2000})"[^<>]{0,200}>([^<>]{0,300})<\/a>/g, (whole, url, label) =>
          flatLink(whole, label, url),
        )
        .replace(/<\/?(?:b|strong|em|i|p|li|ul|br|summary|details)\s?\/?>/g, ' ')
        .replace(/^\s*(?:\*\*|__)([^*_]{1,40})(?:\*\*|__):?\s*$/, '# $1')
        .replace(/\*+|(?<!\w)_+|_(?!\w)/g, '')
        .replace(/\s+/g, ' ')
        .trim(),
    );
}
