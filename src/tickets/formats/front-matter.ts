import { isNode, isScalar, parseDocument } from 'yaml';

const FRONT_MATTER = /^---\n((?:[\w-]+:.*\n)(?:.*\n){0,200}?)---(?:\n|$)/;
const MOST_CHARACTERS = 20_000;

/** The YAML between two rules at the top, and what follows it. A field that is absent reads as empty. */
export function splitFrontMatter(text: string): { field: (name: string) => string; body: string } {
  const [whole = '', yaml = ''] = FRONT_MATTER.exec(text.slice(0, MOST_CHARACTERS)) ?? [];
  const document = parseDocument(yaml, { schema: 'failsafe' });
  function field(name: string): string {
    const node = document.get(name, true);
    if (isScalar(node)) return String(node.value).trim();
    // An unquoted title with a colon or a bracket is no text to YAML, but its author meant it as typed.
    return isNode(node) && node.range ? (yaml.slice(node.range[0]).split('\n')[0] ?? '') : '';
  }
  return { field, body: text.slice(whole.length) };
}
