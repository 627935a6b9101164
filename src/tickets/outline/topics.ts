import { distance } from 'fastest-levenshtein';
import * as names from './heading-names.ts';

export type Topic = 'criteria' | 'done' | 'requirements' | 'expected' | 'story' | 'aside' | 'group';

/** Lower-case words without accents, emoji or punctuation. */
function words(label: string): string {
  const bare = label.normalize('NFKD').replace(/[\u0300-\u036f]|[\ufe00-\ufe0f]|:[a-z_]+:/g, '');
  return (bare.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).join(' ');
}

const compact = (label: string): string => words(label).replaceAll(' ', '');

const LISTS: [Topic, string[]][] = [
  ['group', names.GROUP_NAMES],
  ['story', names.STORY_NAMES],
  ['aside', names.ASIDE_NAMES],
  ['expected', names.EXPECTED_NAMES],
  ['requirements', names.REQUIREMENT_NAMES],
  ['done', names.DONE_NAMES],
  ['criteria', names.CRITERIA_NAMES],
];
const TOPICS = new Map(LISTS.flatMap(([topic, list]) => list.map((name) => [compact(name), topic] as const)));
const LONG_NAMES = [...TOPICS].filter(([name]) => name.length >= 14);

const QUALIFIER =
  /^(?:(?:(?:[a-z]+ )?\d+|[ivx]+|the|our|my|updated|revised|new|proposed|draft|final|additional|extra|key|user|story|team|business|technical|functional|non functional|general|qa|minimum|suggested) )+/;
const ASIDE =
  /^(?:\S+ ){0,2}(?:notes?|links|references|questions|considerations)$|^notes? (?:from|for|on|to)\b|\bout of scope\b|^not (?:in|part of|covered|required|needed)\b|^steps to\b|^(?:old|previous|original|obsolete|rejected|removed|dropped|example) (?:acceptance criteria|acs?)$/;
const DONE_WHEN =
  /^(?:(?:this|it|we|the|story|ticket|task|issue|work|feature|is|s|are|re|will|be|can|considered|consider|know|ll|call|count|as) )+(?:done|complete|completed|finished|accepted|closed) (?:when|if|once)\b/;
const SET_ASIDE =
  /^(?:not (?:now|for now|yet)|maybe|(?:other |further )?ideas|for (?:reference|context|later|info\w*)|open (?:points|issues|items))\b|\b(?:(?:we|i) (?:might|could|won t|will not|are not)|for later|wrote$)\b/;
const LEAD_IN =
  /^(?:(?:here|these|below) are |the following )?(?:the )?(acceptance criteria|definition of done|acs?)(?: (?:are|is|for|as|must|should|apply|from|v\d|\d+$)\b.*)?$/;

function spelt(phrase: string): Topic | undefined {
  const name = phrase.replaceAll(' ', '');
  const slips = name.length >= 17 ? 3 : 1;
  const near = ([known]: [string, Topic]): boolean =>
    Math.abs(known.length - name.length) <= slips && known[0] === name[0] && distance(known, name) <= slips;
  return TOPICS.get(name) ?? LONG_NAMES.find(near)?.[1];
}

/** What a heading, a label or a field's name announces. Spelling slips and decoration do not matter. */
export function topicOf(label: string): Topic | undefined {
  if (label.length > 120) return undefined;
  const phrase = words(label.replace(/(?<=\S.*)[(（[][^()（）[\]]*[)）\]]/g, ' '));
  if (ASIDE.test(phrase)) return 'aside';
  const topic = spelt(phrase) ?? spelt(phrase.replace(QUALIFIER, ''));
  if (topic) return topic;
  // "Acceptance criteria / Definition of done", or one name in two languages.
  const parts = label.split(/[/&|(（]| and | [-–—] /);
  const joint = parts.length > 1 ? parts.map((part) => spelt(words(part))) : [];
  // A name as short as "AC" turns up by chance, as in a path.
  if (joint.includes(undefined) && parts.some((part, index) => joint[index] && compact(part).length < 4))
    return undefined;
  return joint.find((one) => one === 'criteria' || one === 'done') ?? (joint[0] === 'group' ? undefined : joint[0]);
}

/** As `topicOf`, for text that is set as a heading or ends in a colon, and so may be a whole sentence. */
export function topicOfLeadIn(label: string): Topic | undefined {
  const topic = topicOf(label);
  if (topic || label.length > 120) return topic;
  const phrase = words(label);
  if (DONE_WHEN.test(phrase)) return 'criteria';
  if (SET_ASIDE.test(phrase)) return 'aside';
  const named = LEAD_IN.exec(phrase)?.[1];
  return named === undefined ? undefined : spelt(named);
}

export function holdsCriteria(topic: Topic | undefined): boolean {
  return topic === 'criteria' || topic === 'done' || topic === 'requirements' || topic === 'expected';
}
