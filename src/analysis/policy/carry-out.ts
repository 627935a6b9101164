import type { Override, Overrides } from '../../domain/overrides.ts';
import { sameName } from '../../domain/reference.ts';
import type { Command } from './commands.ts';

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

function rule(ledger: Overrides, verb: Override['verb'], rest: string, speaker: Speaker, scene: Scene): Carried {
  // "1, 2" and "1.5" are refused, rather than read as criterion 1 with a reason.
  const [, digits, why = ''] =
    /^#?(\d{1,6})(?![.,]?\d|[\s,]+\d+(?:[\s,]+\d+){0,50}$)(?:[\s:,.]+(.*))?$/.exec(rest) ?? [];
  const shown = ledger.shown?.criteria ?? scene.criteria;
  const criterion = shown[Number(digits) - 1];
  if (!criterion) {
    const range = shown.length ? `one criterion's number, from 1 to ${shown.length}` : 'criteria, and none are linked';
    return { refusal: `\`/${verb}\` needs ${range}.` };
  }
  if (verb === 'waive' && !why) return { refusal: `\`/waive\` needs a reason: \`/waive ${digits} why\`.` };
  const mayHaveMoved = shown.join() === scene.criteria.join() && isAfter(scene.editedAt, speaker.at);
  if (mayHaveMoved || !scene.criteria.includes(criterion)) {
    return { refusal: `The ticket has changed, so please read criterion ${digits} again and repeat the command.` };
  }
  // The author's word is kept beside the others', since it counts in one mode only.
  const byAuthor = (by: string): boolean => sameName(by, scene.author);
  const kept = ledger.rulings.filter(
    (old) => old.criterion !== criterion || (byAuthor(speaker.by) && !byAuthor(old.by)),
  );
  const cited = verb === 'confirm' ? citedWhenSaid(ledger, criterion, speaker, scene) : undefined;
  const ruling = { comment: speaker.comment, by: speaker.by, verb, criterion, why: why.slice(0, MAX_WHY), cited };
  return { ledger: { ...ledger, rulings: [...kept, ruling] } };
}

/** Applies one command by someone with write permission. */
export function carryOut(ledger: Overrides, { verb, rest }: Command, speaker: Speaker, scene: Scene): Carried {
  if (verb === 'reverify') return { ledger };
  if (verb !== 'accept' && verb !== 'pass') return rule(ledger, verb, rest, speaker, scene);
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
