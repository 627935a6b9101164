import type { FileVersion } from '../../domain/change.ts';
import { addTo } from './add-to.ts';
import { type Fact, factsOf } from './file-facts.ts';
import { nameUsedBy } from './syntax.ts';

const indexed = new WeakMap<FileVersion, Map<string, Fact[]>>();

/** A file's calls and mentions, by each part of their dotted names. A change's files are asked in several rounds. */
export function usesIn(file: FileVersion): ReadonlyMap<string, Fact[]> {
  let uses = indexed.get(file);
  if (uses) return uses;
  uses = new Map();
  for (const fact of factsOf(file)) {
    const parts = nameUsedBy(fact.node)?.replaceAll('()', '').split('.');
    if (!parts) continue;
    // A chain's earlier calls are facts of their own, and what is assigned to is not used.
    if (fact.node.kind === 'call' && fact.node.on) parts.splice(0, parts.length - 1);
    if (fact.place === 'target') parts.pop();
    for (const part of new Set(parts)) addTo(uses, part, fact);
  }
  indexed.set(file, uses);
  return uses;
}
