import { isFileNamed } from '../criterion/named.ts';
import { PLACE } from '../locate/change-index.ts';
import { cite } from '../locate/cite.ts';
import type { Passage } from '../locate/passages.ts';
import { ruleOnBehaviour } from './behaviour.ts';
import { byMatch, type CriterionContext } from './context.ts';
import { asCode, byRule, listed, type RuleResult } from './result.ts';
import { nameOf } from './wording.ts';

/** In "Remove `a` from `b`", only `a` has to go. */
const WHERE_FROM = /\s(?:from|in|of|on|when|after|if|and use|with)\s|[,;]/;

function ruleOnFiles({ parsed, change, index }: CriterionContext, names: readonly string[]): RuleResult | null {
  const kept = names.filter((name) => change.treePaths.some((path) => isFileNamed(path, name)));
  const deleted = index.passages.find(
    ({ file }) => file.status === 'removed' && names.some((name) => isFileNamed(file.path, name)),
  );
  const still = `${listed(kept.map(asCode))} ${kept.length > 1 ? 'are' : 'is'} still there.`;
  if (!deleted) return kept.length > 0 ? byRule('missing', still) : null;
  const evidence = [cite(deleted, parsed.query, index)];
  const gone = `${asCode(deleted.file.path)} was deleted`;
  // Another folder may have a file of the same name.
  const others = kept.some((name) => !isFileNamed(deleted.file.path, name));
  return others ? byRule('partial', `${gone}, but ${still}`, evidence) : byRule('evidenced', `${gone}.`, evidence);
}

export function ruleOnRemoval(context: CriterionContext): RuleResult {
  const { parsed, ranked, index } = context;
  const [target = ''] = parsed.wording.split(WHERE_FROM);
  const everywhere = target === parsed.wording;
  const ofFiles = ruleOnFiles(
    context,
    parsed.files.filter((name) => target.includes(name)),
  );
  if (ofFiles) return ofFiles;

  // "Expired sessions are removed" asks for code that removes them, so only a name can be held to have gone.
  const name = parsed.query.find(({ type, text, aside }) => type === 'name' && !aside && target.includes(text));
  if (!name) return ruleOnBehaviour(context);
  const placeIn = (passage: Passage): number => index.places(name.term).get(passage) ?? 0;
  const loser = ranked.find((passage) => placeIn(passage) & PLACE.removed);
  const holder = index.holder(name.term);
  const added = ranked.find(({ symbol }) => symbol?.change === 'added' && symbol.name?.split('.').at(-1) === name.text);
  if (added && !loser && parsed.subject === name.text)
    return byRule('contradicted', `${asCode(name.text)} was added, not removed.`, [cite(added, [name], index)]);
  if (!loser) {
    if (!holder || !everywhere || ranked.some((passage) => placeIn(passage) & (PLACE.new | PLACE.added)))
      return ruleOnBehaviour(context);
    return byRule('missing', `${asCode(name.text)} is still in ${asCode(holder)}.`);
  }
  const first = cite(loser, [name], index, true);
  if (!holder) return byRule('evidenced', `${asCode(name.text)} is gone from ${asCode(first.path)}.`, [first]);
  if (!everywhere && !(placeIn(loser) & (PLACE.kept | PLACE.context)))
    return byRule('evidenced', `${asCode(name.text)} is gone from ${nameOf(first)}.`, [first]);
  return byMatch(
    'partial',
    `Lines with ${asCode(name.text)} were removed, but it is still in ${asCode(holder)}.`,
    0.6,
    [first],
  );
}
