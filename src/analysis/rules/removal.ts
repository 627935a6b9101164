import { isFileNamed } from '../criterion/named.ts';
import { PLACE } from '../evidence/change-index.ts';
import { cite } from '../evidence/cite.ts';
import { byRule, code, type Ruling } from '../ruling.ts';
import { ruleOnBehaviour } from './behaviour.ts';
import type { Hearing } from './hearing.ts';
import { nameOf } from './wording.ts';

/** In "Remove `a` from `b`", only `a` has to go. */
const WHERE_FROM = /\s(?:from|in|of|on|when|after|if|and use|with)\s|[,;]/;

export function ruleOnRemoval(hearing: Hearing): Ruling {
  const { reading, ranked, index } = hearing;
  const [target = ''] = reading.wording.split(WHERE_FROM);
  const deleted = ranked.find(
    ({ file }) => file.status === 'removed' && reading.files.some((name) => isFileNamed(file.path, name)),
  );
  if (deleted)
    return byRule('evidenced', `${code(deleted.file.path)} was deleted.`, [cite(deleted, reading.query, index)]);

  const name = reading.query.find(({ type, text, aside }) => type === 'name' && !aside && target.includes(text));
  const loser = name && ranked.find((passage) => (index.places(name.term).get(passage) ?? 0) & PLACE.removed);
  if (!name || !loser) {
    // "Expired sessions are removed" asks for code that removes them, so only a name can be held to have gone.
    const ruling = ruleOnBehaviour(hearing);
    const holder = name && index.holder(name.term);
    if (!holder || ruling.status !== 'evidenced') return ruling;
    return {
      ...ruling,
      status: 'manual',
      confidence: 0.5,
      reason: `${code(name.text)} is still in ${code(holder)}, and no line with it was removed.`,
    };
  }
  const first = cite(loser, [name], index, true);
  const holder = index.holder(name.term);
  if (!holder) return byRule('evidenced', `${code(name.text)} is gone from ${code(first.path)}.`, [first]);
  const kept = (index.places(name.term).get(loser) ?? 0) & (PLACE.kept | PLACE.context);
  if (!kept && target !== reading.wording)
    return byRule('evidenced', `${code(name.text)} is gone from ${nameOf(first)}.`, [first]);
  return {
    ...byRule('partial', `Lines with ${code(name.text)} were removed, but it is still in ${code(holder)}.`, [first]),
    confidence: 0.6,
  };
}
