import { blank, C_COMMENTS, type Language } from './language.ts';
import { scriptGrammar } from './typescript.ts';

const FRONT_MATTER = /^(?<fence>---[ \t\r]*\n)(?<front>[\s\S]*?)(?=\n---|$)/;
const SCRIPT = /(?<tag><script\b(?:"[^"]{0,500}"|[^>"]){0,500}(?<!\/)>)(?<code>[\s\S]*?)(?=<\/script\s*>|$)/;
const COMMENT = /<!--[\s\S]*?(?:-->|$)|(?<![^\s{])\/\*[\s\S]*?(?:\*\/|$)/;
const PARTS = new RegExp([FRONT_MATTER, SCRIPT, COMMENT].map(({ source }) => source).join('|'), 'g');

function asScript({ 0: part, groups: { fence, front, tag, code } = {} }: RegExpMatchArray): string {
  if (fence) return blank(fence) + front;
  if (tag) return /\btype=["']?[\w/+]*json/.test(tag) ? blank(part) : blank(tag) + code;
  return /^.{2}[\s\S]*(?:->|\*\/)$/.test(part) ? `/*${blank(part.slice(2, -2))}*/` : blank(part);
}

/** A component's scripts, each in its place. Its markup is blank, and the comments in it are script comments. */
export function scriptsOf(text: string): string {
  let scripts = '';
  for (const part of text.matchAll(PARTS)) scripts += blank(text.slice(scripts.length, part.index)) + asScript(part);
  return scripts + blank(text.slice(scripts.length));
}

/** Vue, Svelte and Astro keep a component's script and its markup in one file. The script has the symbols. */
export const components: Language[] = ['vue', 'svelte', 'astro'].map((name) => ({
  name,
  files: [`.${name}`],
  comments: C_COMMENTS,
  reader: { ...scriptGrammar('typescript'), prepare: scriptsOf },
}));
