import type { Override, Overrides } from '../../domain/overrides.ts';
import { sameName } from '../../domain/reference.ts';
import type { Command } from './commands.ts';
import { readNumbers } from './criterion-numbers.ts';
import { isAboutLines } from './overrides.ts';

const MAX_WHY = 200;

export interface Speaker {
  comment: number;
  by: string;
  at: string;
}

/** The pull request as it stands when a command is carried out. */
export interface Scene {
  author: string;
  enforce: boolean;
  headSha: string;
  /** The earliest time at which we know that the head was pushed. */
  headSeenAt: string;
  /** Criterion ids, in the order of their numbers. */
  criteria: string[];
  scope: string;
  /** When any linked ticket's text last changed. */
  editedAt: string | null;
}

/** A refusal is one short sentence for the speaker. */
export type Carried = { ledger: Overrides } | { refusal: string };

/** GitHub gives a comment's time in whole seconds. */
function isAfter(time: string | null, commentTime: string): boolean {
  return time !== null && Math.floor(Date.parse(time) / 1000) > Math.floor(Date.parse(commentTime) / 1000);
}

/** A confirmation is of the code that its author could see, which a later push may have replaced by now. */
function citedWhenSaid({ shown }: Overrides, criterion: string, speaker: Speaker, scene: Scene): Override['cited'] {
  const reported = shown?.cited && (shown.cited[criterion] ?? []);
  if (isAfter(scene.headSeenAt, speaker.at)) return reported ?? null;
  return shown?.commit === scene.headSha ? reported : undefined;
}

/** The ids of the criteria that a command names by the numbers that its author saw. */
function criteriaNamed(
  { shown }: Overrides,
  { verb, rest }: Command,
  speaker: Speaker,
  scene: Scene,
): { criteria: string[]; why: string } | { refusal: string } {
  const ids = shown?.criteria ?? scene.criteria;
  const named = readNumbers(rest, ids.length);
  if (!named) {
    const range = `a criterion's number from 1 to ${ids.length}, a list such as \`1,3\`, or \`all\``;
    return { refusal: `\`/${verb}\` needs ${ids.length ? range : 'criteria, and none are linked'}.` };
  }
  const numbers = named.numbers.join(',');
  if ((verb === 'waive' || verb === 'reject') && !named.why) {
    return { refusal: `\`/${verb}\` needs a reason: \`/${verb} ${numbers} why\`.` };
  }
  const criteria = named.numbers.flatMap((number) => ids[number - 1] ?? []);
  const mayHaveMoved = ids.join() === scene.criteria.join() && isAfter(scene.editedAt, speaker.at);
  if (mayHaveMoved || criteria.some((id) => !scene.criteria.includes(id))) {
    return { refusal: `The ticket has changed, so please read criterion ${numbers} again and repeat the command.` };
  }
  return { criteria, why: named.why.slice(0, MAX_WHY) };
}

function overrule(ledger: Overrides, verb: Override['verb'], rest: string, speaker: Speaker, scene: Scene): Carried {
  const named = criteriaNamed(ledger, { verb, rest }, speaker, scene);
  if ('refusal' in named) return named;
  const { comment, by } = speaker;
  // The author's word is kept beside the others', since it counts in one mode only.
  const byAuthor = (name: string): boolean => sameName(name, scene.author);
  const kept = ledger.rulings.filter(
    (old) => !named.criteria.includes(old.criterion) || (byAuthor(by) && !byAuthor(old.by)),
  );
  const given = named.criteria.map((criterion) => {
    const cited = isAboutLines(verb) ? citedWhenSaid(ledger, criterion, speaker, scene) : undefined;
    return { comment, by, verb, criterion, why: named.why, cited };
  });
  return { ledger: { ...ledger, rulings: [...kept, ...given] } };
}

function askWhy(ledger: Overrides, command: Command, speaker: Speaker, scene: Scene): Carried {
  const named = criteriaNamed(ledger, command, speaker, scene);
  if ('refusal' in named) return named;
  const toExplain = [...(ledger.toExplain ?? []), { comment: speaker.comment, criteria: named.criteria }];
  return { ledger: { ...ledger, toExplain } };
}

/** Applies one command by someone who may give it. */
export function carryOut(ledger: Overrides, { verb, rest }: Command, speaker: Speaker, scene: Scene): Carried {
  if (verb === 'reverify' || verb === 'help') return { ledger };
  if (verb === 'explain') return askWhy(ledger, { verb, rest }, speaker, scene);
  if (verb !== 'accept' && verb !== 'pass') return overrule(ledger, verb, rest, speaker, scene);
  if (!scene.enforce) return { refusal: `\`/${verb}\` is for enforce mode. Here the check blocks nothing.` };
  if (sameName(speaker.by, scene.author)) return { refusal: `\`/${verb}\` needs a maintainer other than the author.` };
  if (verb === 'accept') {
    return { ledger: { ...ledger, accepted: { by: speaker.by, scope: ledger.shown?.scope ?? scene.scope } } };
  }
  if (!rest) return { refusal: '`/pass` needs a reason, for the record: `/pass why`.' };
  if (isAfter(scene.headSeenAt, speaker.at)) {
    return { refusal: `The head is now \`${scene.headSha.slice(0, 7)}\`. To pass that commit, repeat the command.` };
  }
  return { ledger: { ...ledger, pass: { by: speaker.by, why: rest.slice(0, MAX_WHY), headSha: scene.headSha } } };
}
