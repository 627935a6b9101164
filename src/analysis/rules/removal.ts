import { isFileNamed } from '../criterion/named.ts';
import { PLACE } from '../locate/change-index.ts';
import { cite } from '../locate/cite.ts';
import type { Passage } from '../locate/passages.ts';
import { byRule, code, listed, type Ruling } from '../ruling.ts';
import { ruleOnBehaviour } from './behaviour.ts';
import { byMatch, type Hearing } from './hearing.ts';
import { nameOf } from './wording.ts';

/** In "Remove `a` from `b`", only `a` has to go. */
const WHERE_FROM = /\s(?:from|in|of|on|when|after|if|and use|with)\s|[,;]/;

function ruleOnFiles({ reading, change, index }: Hearing, names: readonly string[]): Ruling | null {
  const kept = names.filter((name) => change.treePaths.some((path) => isFileNamed(path, name)));
  const deleted = index.passages.find(
    ({ file }) => file.status === 'removed' && names.some((name) => isFileNamed(file.path, name)),
  );
  const still = `${listed(kept.map(code))} ${kept.length > 1 ? 'are' : 'is'} still there.`;
  if (!deleted) return kept.length > 0 ? byRule('missing', still) : null;
  const evidence = [cite(deleted, reading.query, index)];
  const gone = `${code(deleted.file.path)} was deleted`;
  // Another folder may have a file of the same name.
  const others = kept.some((name) => !isFileNamed(deleted.file.path, name));
  return others ? byRule('partial', `${gone}, but ${still}`, evidence) : byRule('evidenced', `${gone}.`, evidence);
}

export function ruleOnRemoval(hearing: Hearing): Ruling {
  const { reading, ranked, index } = hearing;
  const [target = ''] = reading.wording.split(WHERE_FROM);
  const everywhere = target === reading.wording;
  const ofFiles = ruleOnFiles(
    hearing,
    reading.files.filter((name) => target.includes(name)),
  );
  if (ofFiles) return ofFiles;

  // "Expired sessions are removed" asks for code that removes them, so only a name can be held to have gone.
  const name = reading.query.find(({ type, text, aside }) => type === 'name' && !aside && target.includes(text));
  if (!name) return ruleOnBehaviour(hearing);
  const placeIn = (passage: Passage): number => index.places(name.term).get(passage) ?? 0;
  const loser = ranked.find((passage) => placeIn(passage) & PLACE.removed);
  const holder = index.holder(name.term);
  const added = ranked.find(({ symbol }) => symbol?.change === 'added' && symbol.name?.split('.').at(-1) === name.text);
  if (added && !loser && reading.subject === name.text)
    return byRule('contradicted', `${code(name.text)} was added, not removed.`, [cite(added, [name], index)]);
  if (!loser) {
    if (!holder || !everywhere || ranked.some((passage) => placeIn(passage) & (PLACE.new | PLACE.added)))
      return ruleOnBehaviour(hearing);
    return byRule('missing', `${code(name.text)} is still in ${code(holder)}.`);
  }
  const first = cite(loser, [name], index, true);
  if (!holder) return byRule('evidenced', `${code(name.text)} is gone from ${code(first.path)}.`, [first]);
  if (!everywhere && !(placeIn(loser) & (PLACE.kept | PLACE.context)))
    return byRule('evidenced', `${code(name.text)} is gone from ${nameOf(first)}.`, [first]);
  return byMatch('partial', `Lines with ${code(name.text)} were removed, but it is still in ${code(holder)}.`, 0.6, [
    first,
  ]);
}
