import { posix } from 'node:path';
import type { Change, FileVersion } from '../../domain/change.ts';
import type { TreeSearch } from '../../domain/tree.ts';
import { addedFacts } from './added-facts.ts';
import { assertionsIn } from './assertions.ts';
import { type Codebase, codebaseOf } from './codebase.ts';
import { declaredAround, importedFrom, SELF } from './definitions.ts';
import { packageEntriesOver } from './entry-points.ts';
import { type Fact, factOf, ofKind } from './file-facts.ts';
import { flagNameIn } from './flags.ts';
import { nearestTo } from './modules.ts';
import { unreachedUnits } from './reach.ts';
import { unusedRegistries } from './registries.ts';
import { allNodes, nameUsedBy } from './syntax.ts';
import { testsIn } from './test-cases.ts';
import { unpassedParameters } from './unused-parameters.ts';
import { usersOf } from './users.ts';

/** A change's facts are looked at up to here, so that a huge change costs no more than a large one. */
const MAX_NAMES = 2000;

/** How many of the nearest files the searches for users look at, all together. */
const NEAREST_SOURCES = 200;
const NEAREST_SETTINGS = 60;
const MAX_SEARCHED_NAMES = 40;

const SETTINGS_OR_TEMPLATE =
  /\.(?:ya?ml|toml|json|xml|ini|cfg|properties|env|html?|erb|h?eex|j2|jinja2?|tmpl|gohtml|cshtml|razor|xaml|jsp|twig)$|(?:^|\/)\.env/;
const INDEX_FILE = /(?:^|\/)(?:index|__init__)\.\w+$/;
const HOLDS_FLAGS = /(?:flag|feature|toggle|config|setting|default|propert|application|\.env)[^/]*(?:\/[^/]*)?$/i;

/** Follows imports through the files that are read, to those that are not. */
function searchesForName(dotted: string, file: FileVersion, code: Codebase, seen: Set<string>): TreeSearch[] {
  const key = `${file.path} ${dotted}`;
  if (seen.has(key) || seen.size > MAX_NAMES) return [];
  seen.add(key);
  return importedFrom(dotted, file, code.modules).flatMap(({ name, paths }) => {
    const unread = paths.filter((path) => !code.file(path));
    const onward = paths.length > 3 ? [] : paths.flatMap((path) => code.file(path) ?? []);
    return [
      { word: name.split('.')[0] ?? '', paths: unread, most: 2 },
      // An index file may pass on all of another's names without spelling them out.
      { word: 'from', paths: unread.filter((path) => INDEX_FILE.test(path)), most: 1 },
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

function searchesForFlags(added: readonly Fact[], code: Codebase): TreeSearch[] {
  const flags = new Map<string, string>();
  for (const { node, file, place } of added) {
    const name = place === 'condition' && flagNameIn(node, file, code);
    if (name && flags.size < MAX_SEARCHED_NAMES) flags.set(name, file.path);
  }
  if (flags.size === 0) return [];
  const holders = code.change.treePaths.filter(
    (path) => HOLDS_FLAGS.test(path) && !/\.md$/.test(path) && !code.file(path),
  );
  return [...flags].map(([word, path]) => ({ word, paths: nearestTo(path, holders).slice(0, 20), most: 3 }));
}

/** Old code can reach a new name only by reflection, by a template or a setting, or through an interface. */
function searchesForUsers(code: Codebase): TreeSearch[] {
  const units = unreachedUnits(code).filter((unit) => usersOf(unit, code).length === 0);
  const names = [
    ...[...units, ...unpassedParameters(code).map(({ fact }) => fact)].map(({ node, file }) => ({
      word: node.name ?? '',
      path: file.path,
    })),
    ...unusedRegistries(code).map(({ name, at }) => ({ word: name, path: at.file.path })),
  ];
  if (names.length === 0) return [];
  const unread = (paths: string[]) => paths.filter((path) => !code.file(path));
  const settings = unread(code.change.treePaths.filter((path) => SETTINGS_OR_TEMPLATE.test(path)));
  const near = new Map<string, string[]>();
  const folders = new Set(names.slice(0, MAX_SEARCHED_NAMES).map(({ path }) => posix.dirname(path))).size;
  return names.slice(0, MAX_SEARCHED_NAMES).flatMap(({ word, path }) => {
    const paths = near.get(path) ?? [
      ...nearestTo(path, unread(code.modules.relatives(path))).slice(0, NEAREST_SOURCES / folders),
      ...nearestTo(path, settings).slice(0, NEAREST_SETTINGS / folders),
    ];
    near.set(path, paths);
    const exporting = { word: posix.parse(path).name, paths: unread(packageEntriesOver(path, code)), most: 3 };
    return [exporting, { word, paths, most: 4 }];
  });
}

/** A test that asserts nothing itself may do so in a helper. */
function silentTestFacts(added: readonly Fact[], code: Codebase): Fact[] {
  const inTests = added.filter(({ file }) => code.roleOf(file) === 'test');
  const files = new Set(inTests.map(({ file }) => file));
  const nodes = new Set(inTests.map(({ node }) => node));
  const silent = [...files]
    .flatMap(testsIn)
    .filter(({ body, fact }) => nodes.has(fact.node) && assertionsIn(body, fact.file).length === 0);
  return silent
    .slice(0, MAX_SEARCHED_NAMES)
    .flatMap(({ fact }) => [fact, ...code.helpersOf(fact).filter(({ file }) => code.roleOf(file) === 'test')])
    .flatMap(({ node, file }) =>
      allNodes([node]).flatMap((part) => (part.kind === 'call' && factOf(part, file)) || []),
    );
}

/**
 * What to look for outside the diff, the most useful first. Asked again with what was found, it may want more.
 * It depends on the change alone, so the service and a local run read the same files.
 */
export function searchesFor(change: Change): TreeSearch[] {
  const code = codebaseOf(change);
  const added = addedFacts(change);
  const shipped = added.filter(({ file }) => code.roleOf(file) !== 'test');
  const used = [ofKind(shipped, 'name'), ofKind(shipped, 'call'), silentTestFacts(added, code)];
  const firstUsed = used.flatMap((facts) => facts.slice(0, MAX_NAMES));
  const searches = [
    ...searchesForFlags(shipped, code),
    ...searchesForUsers(code),
    ...searchesForDefinitions(firstUsed, code),
  ];
  return searches.filter(({ paths }) => paths.length > 0);
}
