import type { Ask, QualityIssue } from '../../domain/ticket.ts';

export interface Finding extends QualityIssue {
  /** What to do so that the finding goes away. */
  repair: string;
  /** It is about an unfilled item, which is not among the criteria. `criterion` is then its place in the list. */
  unfilled?: boolean;
}

export type Defect = Omit<Finding, 'criterion'>;

/** Stands for quoted text and code, which are the product's words and not the author's. */
export const LITERAL = '§';

/** How much of one criterion the rules read. */
export const LONGEST = 2000;

export function authorsText({ text, code }: Pick<Ask, 'text' | 'code'>): string {
  const edge = (part: string): RegExp =>
    new RegExp(`(?<!\\w)${part.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')}(?!\\w)`, 'g');
  return code
    .slice(0, 50)
    .reduce((rest, part) => rest.replace(edge(part.slice(0, 500)), LITERAL), text.slice(0, LONGEST))
    .replace(
      /"[^"]{1,200}"|“[^”]{1,200}”|„[^“]{1,200}“|«[^»]{1,200}»|「[^」]{1,200}」|(?<!\w)['‘][^'’]{1,100}['’](?!\w)|https?:\/\/\S+/g,
      LITERAL,
    );
}

/** Any of the listed words or phrases, whole. Each is a piece of a regular expression. */
export function anyPhrase(list: string): RegExp {
  const phrases = list.trim().split(/, |\n\s*/);
  return new RegExp(`(?<![\\p{L}\\p{N}_/.-])(?:${phrases.join('|')})(?![\\p{L}\\p{N}_/]|-\\p{L})`, 'iu');
}

export function quotation(text: string): string {
  return `"${text.length > 60 ? `${[...text].slice(0, 59).join('')}…` : text}"`;
}
