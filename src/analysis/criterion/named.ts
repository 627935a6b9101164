import { QUOTED, withoutAsides } from './clauses.ts';

const EXTENSIONS =
  'adoc|asciidoc|c|cc|cfg|cpp|cs|csproj|css|go|gradle|h|hpp|html|ini|java|js|json|jsx|kt|less|md|mdx|mjs|php|properties|proto|py|rb|rs|rst|scala|scss|sh|sql|swift|tf|toml|ts|tsx|txt|vue|xml|yaml|yml';
const FILE = new RegExp(
  String.raw`(?<![\w./<>*{}-])(?:\./)?([\w.@/-]{0,200}\w\.(?:${EXTENSIONS}))(?![\w(/]|\.\w)`,
  'g',
);
const BEFORE_PLACE =
  /(?:^|[.:;-] |\b(?:in|at|to|within|inside|create|add|update|modify|edit|remove|delete) )(?:(?:the|a|new|file|module) ){0,3}`?$/i;
/** A file that the program reads or writes when it runs is not a file to change. */
const RUNTIME =
  /\b(?:(?:sav|writ|stor|append|read|load|generat|export|output|persist|check|look|log)(?:e?s?|ed|ing|ten|ged)|creates|updates|adds)\b(?![./])/i;
/** A file to take after, or to look something up in, is not a file to change either. */
const MODEL = /\b(?:mirror\w*|follow\w*|similar|same|as in|(?:used|described|specified|listed|found|shown) in)\b/i;

const SORTS = 'function|method|class|struct|structure|interface|enum|component|hook|constructor';
const NAME = String.raw`(\x60[\w.:#]{2,100}(?:\([^\x60]{0,200})?\x60|[\w.]{0,60}(?:[a-z][A-Z]|_|\w\(\))[\w()]{0,60})`;
const SUBJECT = [
  new RegExp(String.raw`^(?:\S+ ){0,3}?${NAME} (?:\w+ )?(?:${SORTS})\b`),
  new RegExp(String.raw`^(?:\S+ ){0,4}?(?:${SORTS}) (?:named |called )?${NAME}`),
  new RegExp(String.raw`^(?:[Tt]he )?${NAME} (?:must|should|shall)\b`),
];

/** The files in which the criterion wants something done. */
export function filesNamed(wording: string): string[] {
  const text = withoutAsides(wording);
  const places = [...text.matchAll(FILE)].filter(({ index }) => {
    const before = text
      .slice(0, index)
      .replace(/`[^`]*`/g, 'X')
      .slice(-60);
    return BEFORE_PLACE.test(before) && !RUNTIME.test(before) && !MODEL.test(before);
  });
  return [...new Set(places.map(([, path = '']) => path))];
}

export function isFileNamed(path: string, name: string): boolean {
  return `/${path}`.toLowerCase().endsWith(`/${name.replace(/^\//, '')}`.toLowerCase());
}

/** The function or type that the criterion is about, without its qualifier or parameters. */
export function subjectOf(wording: string): string | null {
  const name = SUBJECT.map((pattern) => pattern.exec(wording)?.[1]).find(Boolean);
  if (!name || name.match(FILE)) return null;
  return name.replaceAll('`', '').split('(')[0]?.split(/[.:#]/).at(-1) || null;
}

/** Quotations of three words or more. Shorter ones are names or values, and code spans are code. */
export function messagesOf(wording: string): string[] {
  const quotes = withoutAsides(wording).match(QUOTED) ?? [];
  return quotes.filter((quote) => /^["“‘'](?:\S+ ){2}.*\p{L}/u.test(quote)).map((quote) => quote.slice(1, -1));
}
