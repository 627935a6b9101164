import type { Syntax } from '../../../domain/syntax-facts.ts';
import { scriptsOf } from '../../languages/components.ts';
import type { FactRule, FactRules } from '../walker.ts';
import { typescriptFacts } from './typescript.ts';

const WORD = /[A-Za-z_]\w*/g;

/** The markup is not parsed. Each of its words that the script has too counts as a use, as `@click="save"` is. */
const program: FactRule = (node, walker) => {
  const text = walker.text({ start: 0, end: Number.POSITIVE_INFINITY });
  const scripts = scriptsOf(text);
  const known = new Set(scripts.match(WORD));
  const uses = [...text.matchAll(WORD)]
    .filter(({ 0: word, index }) => scripts[index] === ' ' && known.has(word))
    .map(({ 0: name, index }): Syntax => {
      const line = walker.line({ ...node, start: index });
      return { kind: 'other', line, items: [{ kind: 'name', line, name }] };
    });
  return [...walker.children(node), ...uses];
};

/** Vue, Svelte and Astro. */
export const componentFacts: FactRules = { ...typescriptFacts, nodes: { ...typescriptFacts.nodes, program } };
