import type { FileVersion } from '../../domain/change.ts';
import { onceForEach } from '../once-for-each.ts';
import { addTo } from './add-to.ts';
import { type Fact, factsOf } from './file-facts.ts';
import { nameUsedBy } from './syntax.ts';

/** A file's calls and mentions, by each part of their dotted names. */
export const usesIn = onceForEach((file: FileVersion): ReadonlyMap<string, Fact[]> => {
  const uses = new Map<string, Fact[]>();
  for (const fact of factsOf(file)) {
    const name = nameUsedBy(fact.node);
    if (name === null) continue;
    const parts = name.includes('.') || name.includes('(') ? name.replaceAll('()', '').split('.') : [name];
    // A chain's earlier calls are facts of their own, and what is assigned to is not used.
    if (fact.node.kind === 'call' && fact.node.on) parts.splice(0, parts.length - 1);
    if (fact.place === 'target') parts.pop();
    for (const part of parts) if (uses.get(part)?.at(-1) !== fact) addTo(uses, part, fact);
  }
  return uses;
});
