import { addedFacts, isAddedLine } from '../code/added-facts.ts';
import type { Codebase } from '../code/codebase.ts';
import type { Fact } from '../code/file-facts.ts';
import { type Flag, offFlagOver } from '../code/flags.ts';
import { unreachedUnits } from '../code/reach.ts';
import { onceForEach } from '../once-for-each.ts';
import { asCode } from '../rules/result.ts';
import type { DeliveryCheck } from './check.ts';
import { flawAmong, linesOfFact, type Suspect } from './suspects.ts';

const ASKS_FOR_SWITCH =
  /\b(?:(?:feature|behind an?|behind the|\w+`|--[\w-]+|new|cli) flags?|toggle|switch(?:ed)? (?:on|off)|turn(?:ed|s)? (?:on|off)|opt(?:s|ed)?[- ](?:in|out)|(?:en|dis)abl\w+|(?:off|on) by default|config\w*|settings?|option(?:s|al|ally)?|env(?:ironment)? var\w*|dark launch|experiment\w*)\b/i;

/** A switch that was there before the change may well be on in production. */
function isNew({ file, line }: Flag, { change }: Codebase): boolean {
  return change.files.some((changed) => changed.head === file && isAddedLine(changed, line));
}

/** A switch that the change tells users about is there on purpose, though the ticket may not want it. */
const isDocumented = ({ name }: Flag, { change }: Codebase): boolean =>
  change.files.some(({ role, head }) => role === 'docs' && head?.lines.some((line) => line.includes(name)));

export const flagSuspects = onceForEach((code: Codebase) => {
  const behind = new Map<string, { flag: Flag; facts: Fact[] }>();
  for (const fact of addedFacts(code.change)) {
    const flag = fact.place === 'statement' && code.roleOf(fact.file) === 'code' && offFlagOver(fact, code);
    if (flag && !behind.get(flag.name)?.facts.push(fact)) behind.set(flag.name, { flag, facts: [fact] });
  }
  if (behind.size === 0) return [];
  const never = new Set(unreachedUnits(code));
  return [...behind.values()].slice(0, 20).map(({ flag, facts }): Suspect => {
    const only = unreachedUnits(code, (use) => offFlagOver(use, code)?.name !== flag.name).filter(
      (unit) => !never.has(unit),
    );
    const { name, file, line } = flag;
    const reason = `It runs only if ${asCode(name)} is on. That is off by default, and the ticket asks for no switch.`;
    const status = isNew(flag, code) && !isDocumented(flag, code) ? 'partial' : 'manual';
    return {
      name,
      flaw: { kind: 'flag-off', path: file.path, line, status, reason },
      about: [...new Set(facts.map(({ owner }) => owner?.node.name))].join(' '),
      lines: [...facts, ...only].map(linesOfFact),
    };
  });
});

const squeezed = (text: string): string => text.toLowerCase().replace(/[^a-z\d]/g, '');

/** The code sits behind a switch that is off, where the ticket asks for none. */
export const flagOff: DeliveryCheck = {
  appliesTo: ['behaviour', 'prohibition'],
  inspect(located) {
    const { title, description, criteria } = located.ticket.ticket;
    const text = [title, description, ...criteria.map((each) => each.text)].join('\n');
    if (ASKS_FOR_SWITCH.test(text)) return null;
    const named = new Set(text.match(/\w+(?:[-_.]\w+)+|\w*[a-z][A-Z]\w*|(?<=`|--)\w+/g)?.map(squeezed));
    return flawAmong(
      flagSuspects(located.code).filter(({ name = '' }) => !named.has(squeezed(name))),
      located,
    );
  },
};
