import type { Ask } from '../../domain/ticket.ts';

/** Code spans and quoted text. An apostrophe inside a word opens no quotation. */
export const QUOTED =
  /`([^`]{1,300})`|"([^"]{1,300})"|“([^”]{1,300})”|‘([^’]{1,300})’|(?<![\w'])'([^']{1,300})'(?!\w)/g;

const NUMBERING = /^(?:\[?[A-Z]{1,4}[- ]?\d[\d.]{0,5}\]?\s?[:.)—–-]|[Ss]cenario(?: [Oo]utline)?:)\s/;
const BREAK = /[;.!?]\s(?<!\b(?:e\.g|i\.e|etc|vs)\.\s| \.\s)|\s[-—–]\s/;
const ASIDE =
  /\((?:e\.g|i\.e|eg\b|for example|such as|like\b|see\b)[^)]{0,400}\)|\b(?:e\.g\.|for example|such as|like:|so that|in order to|rather than|instead of|(?<=, )(?:so|ensuring|enabling|allowing|avoiding|preserving|maintaining)|(?:while|without) (?:preserv|maintain|keep|break|affect|chang|impact)ing)(?:[^;.]|\.(?!\s)){0,400}/gi;

export const LONGEST_CRITERION = 2000;

/** The first place where `span` is not a part of a longer word. */
function placeOf(span: string, text: string): number {
  for (let at = text.indexOf(span); at >= 0; at = text.indexOf(span, at + 1))
    if (!/\w/.test(text.charAt(at - 1) + text.charAt(at + span.length))) return at;
  return -1;
}

/** An ask's text without its number, and with its code in backticks again. */
export function wordingOf({ text, code }: Pick<Ask, 'text' | 'code'>): string {
  let rest = text.slice(0, LONGEST_CRITERION).replace(NUMBERING, '');
  let marked = '';
  for (const span of code) {
    const at = span ? placeOf(span, rest) : -1;
    if (at < 0) continue;
    marked += `${rest.slice(0, at)}\`${span}\``;
    rest = rest.slice(at + span.length);
  }
  return marked + rest;
}

/** Examples, purposes and provisos explain an ask. A change need not spell them out. */
export function withoutAsides(text: string): string {
  return text.replace(ASIDE, ' ');
}

export function sentencesOf(text: string): string[] {
  return text.split(BREAK).filter((clause) => clause.trim());
}
