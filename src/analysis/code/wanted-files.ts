import type { Change, FileVersion } from '../../domain/change.ts';
import type { TreeSearch } from '../../domain/tree.ts';
import { Codebase } from './codebase.ts';
import { declaredAround, importedFrom, SELF } from './definitions.ts';
import { type Fact, factOf, factsOf } from './file-facts.ts';
import { allNodes, nameUsedBy } from './syntax.ts';

/** A change's facts are looked at up to here, so that a huge change costs no more than a large one. */
const MAX_NAMES = 2000;

/** The facts on the lines that a change adds to its code and tests. */
export function addedFacts({ files }: Change): Fact[] {
  return files.flatMap(({ head, hunks }) => {
    if (!head?.facts) return [];
    const added = new Uint8Array(head.lines.length + 2);
    for (const { headStart, headCount } of hunks) added.fill(1, headStart, headStart + headCount);
    return factsOf(head).filter(({ node }) => added[node.line]);
  });
}

/** Follows imports through the files that are read, to those that are not. */
function searchesForName(dotted: string, file: FileVersion, code: Codebase, seen: Set<string>): TreeSearch[] {
  const key = `${file.path} ${dotted}`;
  if (seen.has(key) || seen.size > MAX_NAMES) return [];
  seen.add(key);
  return importedFrom(dotted, file, code.modules).flatMap(({ name, paths }) => {
    const unread = paths.filter((path) => !code.file(path));
    const onward = paths.length > 3 ? [] : paths.flatMap((path) => code.file(path) ?? []);
    return [
      ...(unread.length > 0 ? [{ word: name.split('.')[0] ?? '', paths: unread, most: 2 }] : []),
      ...onward.flatMap((other) => searchesForName(name, other, code, seen)),
    ];
  });
}

/** For what these facts use, and for what the constants among that are made of. */
function searchesForDefinitions(facts: Fact[], code: Codebase): TreeSearch[] {
  const searches: TreeSearch[] = [];
  const seen = new Set<string>();
  const waiting = new Set(facts);
  for (const fact of waiting) {
    const { node, file } = fact;
    const name = nameUsedBy(node);
    if (!name || node.kind === 'type' || name.includes('(') || fact.place === 'target') continue;
    const defined = code.expressionOf(node, file);
    for (const part of defined ? allNodes([defined.node]).slice(0, 50) : [])
      waiting.add(factOf(part, defined?.file ?? file) ?? fact);
    if (SELF.test(name) || declaredAround(name.split('.')[0] ?? '', file, fact)) continue;
    if (code.definitionsOf(name, file, node).length === 0) searches.push(...searchesForName(name, file, code, seen));
  }
  return searches;
}

/**
 * What to look for outside the diff, the most useful first. Asked again with what was found, it may want more.
 * It depends on the change alone, so the service and a local run read the same files.
 */
export function searchesFor(change: Change): TreeSearch[] {
  const code = new Codebase(change);
  const added = addedFacts(change).filter(({ file }) => code.roleOf(file) !== 'test');
  const names = added.filter(({ node }) => node.kind === 'name').slice(0, MAX_NAMES);
  const calls = added.filter(({ node }) => node.kind === 'call').slice(0, MAX_NAMES);
  return searchesForDefinitions([...names, ...calls], code);
}
