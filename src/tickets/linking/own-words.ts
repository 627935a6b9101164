import type { TicketSyntax } from '../../domain/tracker.ts';
import { unixLines } from '../formats/rich-text.ts';
import { stretches } from '../formats/stretches.ts';
import { withoutStruckText } from './corrections.ts';
import { referencesIn } from './references.ts';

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

/** The key, where the text is nothing else. A bare number is too weak a sign for that. */
function keyAlone(text: string, syntaxes: readonly TicketSyntax[]): string | undefined {
  const matches = syntaxes.flatMap((syntax) => (syntax.bareNumbers ? [] : syntax.inLine(text)));
  return matches.find(({ start, end }) => start === 0 && end === text.length)?.key;
}

/** A link's address stands for it if that is a ticket's or a pull request's, and its label otherwise. */
function flatLink(label: string, url: string, syntaxes: readonly TicketSyntax[]): string {
  if (/\/pull\/\d/.test(url)) return url;
  const [labelled, addressed] = [keyAlone(label, syntaxes), referencesIn(url, syntaxes)[0]?.key];
  // People edit a template's label and leave its address.
  if (labelled && url.includes('/browse/')) return `${url.slice(0, url.indexOf('/browse/'))}/browse/${labelled}`;
  if (labelled && labelled !== addressed) return label;
  return addressed || /\/issues\/\d/.test(url) ? url : label;
}

/** The lines of a description that its author says, without comments, code, quotes, struck text or markup. */
export function ownLines(body: string, syntaxes: readonly TicketSyntax[]): string[] {
  const codeAsProse = (code: string): string => (keyAlone(code.slice(1, -1), syntaxes) ? code.slice(1, -1) : '…');
  const prose = stretches(unixLines(body.slice(0, LONGEST_BODY)))
    .map(({ kind, text }) => (kind === 'prose' ? text : kind === 'code' ? codeAsProse(text) : ''))
    .join('');
  return withoutQuotedHtml(withoutStruckText(prose))
    .replace(UNDERLINED_HEADING, '# $1')
    .replace(INDENTED_CODE, '\n')
    .split('\n')
    .filter((line) => !/^\s*(?:>|\[[^\]]{1,100}\]:\s+(?:https?:|#|<>))/.test(line))
    .map((line) =>
      line
        .replace(/!\[[^[\]]{0,200}\]\([^()]{0,2000}\)/g, '')
        .replace(/\[((?:[^[\]]|\[[^[\]]{0,50}\]){0,300})\]\(([^()\s]{1,2000})(?: "[^"]{0,200}")?\)/g, (_, label, url) =>
          flatLink(label, url, syntaxes),
        )
        .replace(/<a href="([^"]{1,2000})"[^<>]{0,200}>([^<>]{0,300})<\/a>/g, (_, url, label) =>
          flatLink(label, url, syntaxes),
        )
        .replace(/<\/?(?:b|strong|em|i|p|li|ul|br|summary|details)\s?\/?>/g, ' ')
        .replace(/^\s*(?:\*\*|__)([^*_]{1,40})(?:\*\*|__):?\s*$/, '# $1')
        .replace(/\*+|(?<![\w/])_+|_(?!\w)/g, '')
        .replace(/\s+/g, ' ')
        .trim(),
    );
}
