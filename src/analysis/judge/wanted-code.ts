import { posix } from 'node:path';
import type { TreeSearch } from '../../domain/tree.ts';
import type { Codebase } from '../code/codebase.ts';
import { importedFrom } from '../code/definitions.ts';
import { lastName, nameUsedBy } from '../code/syntax.ts';
import { namesIn } from './choose-code.ts';
import type { Excerpt } from './excerpts.ts';
import { factsIn, type Neighbours, settingNamedBy } from './neighbours.ts';
import { holdsSecrets } from './secrets.ts';

/** The service must fetch each file that it searches. */
const MOST_SEARCHED = { forName: 300, forCallers: 150, forSettings: 30 };
const MOST_EXCERPTS = 40;
const MOST_CALLED_NAMES = 8;
const SETTINGS_PATH = /(?:config|setting|flag|feature|toggle|constant|default)[^/]*(?:\/[^/]+)?$/i;
const TEST_PATH = /(?:^|[/._-])(?:tests?|specs?|__tests__|e2e)[/._-]/i;

const stemOf = (name: string) => name.toLowerCase().replace(/[_-]|s$/g, '');
const stemOfPath = (path: string) => stemOf(posix.basename(path).split('.')[0] ?? '');

function unreadPaths(code: Codebase): string[] {
  return code.change.treePaths.filter(
    (path) => !code.file(path) && !TEST_PATH.test(path) && !holdsSecrets({ path, lines: [] }),
  );
}

/** Source files in the languages of the change, those in its folders first. */
function nearbySources(code: Codebase): string[] {
  const changed = code.change.files.filter(({ role }) => role === 'code').map(({ path }) => path);
  const extensions = new Set(changed.map((path) => posix.extname(path)));
  const folders = new Set(changed.map(posix.dirname));
  const tops = new Set(changed.map((path) => path.split('/')[0]));
  const nearness = (path: string) => Number(folders.has(posix.dirname(path))) + Number(tops.has(path.split('/')[0]));
  return unreadPaths(code)
    .filter((path) => extensions.has(posix.extname(path)))
    .sort((a, b) => nearness(b) - nearness(a));
}

/** Where to look for what shown code uses and no read file defines, and for the callers of its older symbols. */
export function searchesAround(centre: readonly Excerpt[], code: Codebase, neighbours: Neighbours): TreeSearch[] {
  const sources = nearbySources(code);
  const byStem = new Map<string, string[]>();
  for (const path of sources) byStem.set(stemOfPath(path), [...(byStem.get(stemOfPath(path)) ?? []).slice(0, 4), path]);
  const settings = unreadPaths(code)
    .filter((path) => SETTINGS_PATH.test(path))
    .slice(0, MOST_SEARCHED.forSettings);
  const excerpts = centre.slice(0, MOST_EXCERPTS);
  const unknown = excerpts.flatMap(factsIn).filter((fact) => neighbours.definitionsFor(fact).length === 0);

  const definitions = unknown.flatMap((fact): TreeSearch[] => {
    const [name, setting] = [nameUsedBy(fact.node), settingNamedBy(fact)];
    const imports = name ? importedFrom(name, fact.file, code.modules) : [];
    // `ctx.payments.charge` is most likely defined in a file called payments.
    const namesakes =
      name
        ?.split('.')
        .slice(0, -1)
        .flatMap((part) => byStem.get(stemOf(part)) ?? []) ?? [];
    return [
      ...imports.map((each) => ({
        word: each.name.split('.')[0] ?? '',
        paths: each.paths.filter((path) => !code.file(path)),
        most: 1,
      })),
      { word: lastName(name ?? ''), paths: fact.node.kind === 'call' ? namesakes : [], most: 1 },
      { word: setting ?? '', paths: settings, most: 2 },
    ];
  });
  const older = excerpts.filter(
    ({ file, places }) => file.status !== 'unchanged' && places.some((place) => file.lines[place]?.mark === ' '),
  );
  const called = [...new Set(older.flatMap(namesIn))].filter((name) => neighbours.callersOf(name).length === 0);
  const callers = called
    .slice(0, MOST_CALLED_NAMES)
    .map((word) => ({ word, paths: sources.slice(0, MOST_SEARCHED.forCallers), most: 2 }));
  const useful = [...definitions, ...callers].filter(({ word, paths }) => word && paths.length > 0);
  return [...new Map(useful.map((search) => [`${search.word} ${search.paths[0]}`, search])).values()];
}

/** Where to look for the symbols and files that a model asks for. */
export function searchesForNames(names: readonly string[], code: Codebase): TreeSearch[] {
  const sources = nearbySources(code);
  return names.map((name) => {
    // An empty word is found in any file.
    if (code.change.treePaths.includes(name)) return { word: '', paths: code.file(name) ? [] : [name], most: 1 };
    const stems = name.split('.').map(stemOf);
    const namesakes = sources.filter((path) => stems.includes(stemOfPath(path)));
    return { word: lastName(name), paths: [...namesakes, ...sources].slice(0, MOST_SEARCHED.forName), most: 6 };
  });
}
