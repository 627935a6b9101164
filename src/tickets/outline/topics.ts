import { distance } from 'fastest-levenshtein';
import * as names from './heading-names.ts';

export type SectionTopic = 'criteria' | 'done' | 'requirements' | 'expected' | 'story' | 'aside' | 'group';

/** Lower-case words without accents, emoji or punctuation. */
export function normalWords(label: string): string {
  const bare = label.normalize('NFKD').replace(/[\u0300-\u036f]|[\ufe00-\ufe0f]|:[a-z_]+:/g, '');
  return (bare.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).join(' ').normalize('NFC');
}

const compact = (label: string): string => normalWords(label).replaceAll(' ', '');

const LISTS: [SectionTopic, string[]][] = [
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
// Names that are put together freely: "Doneの定義", "Definición de Done", "Tareas de interfaz".
const COMPOSED: [SectionTopic, RegExp][] = [
  [
    'done',
    /^(?:done|dod|goal|close|ゴール|終了|完了|完成|완료) ?[の的의]? ?(?:定義|定义|정의)$|^(?:defini\p{L}+|определение) (?:\p{L}{1,3} )?done$/u,
  ],
  [
    'criteria',
    /^(?:done|ac|acceptance|accept|close|完了|完成|終了|達成|クローズ|受け?入れ?|[验驗]收|완료|인수) ?[の的의]? ?(?:条件|條件|基準|要件|标准|標準|조건|기준|kriterien)$/u,
  ],
  [
    'criteria',
    /^(?:[ck]riteri\p{L}*|criteres?|condi[tcz]\p{L}+|критерии) (?:\p{L}{1,4} )?(?:done|acc?e[pit]t?a\p{L}+|completion|finaliza\p{L}+|conclusao)$/u,
  ],
  [
    'story',
    /^(?:(?:tech\w*|dev\w*|back ?end|front ?end|implementation|engineering|qa|test\w*|design|database|db|ui|api|related|remaining|sub) ?)+(?:tasks|aufgaben|to ?dos?|steps|work)$|^(?:sub)?(?:tasks|tareas|tarefas|taches|aufgaben|attivita|taken|zadania|задачи)(?: (?:for|to|d[aeiou]s?|del|para|pour|a|fur|im|voor|по|для|te[cx]h?ni\w+)(?: \S+){0,3})?$/u,
  ],
  [
    'aside',
    /^(?:priori(?:ty|dade?|te|ta|tat|teit)|estima(?:te|tion|cion|tiva)|story points|dependenci[ae]s)(?: (?:level|of|for|d[aeu]|der)\b.{0,30})?$/u,
  ],
];

function spelt(phrase: string): SectionTopic | undefined {
  const name = phrase.replaceAll(' ', '');
  const slips = name.length >= 17 ? 3 : 1;
  const near = ([known]: [string, SectionTopic]): boolean =>
    Math.abs(known.length - name.length) <= slips && known[0] === name[0] && distance(known, name) <= slips;
  return TOPICS.get(name) ?? LONG_NAMES.find(near)?.[1];
}

/** What a heading, a label or a field's name announces. Spelling slips and decoration do not matter. */
export function topicOf(label: string): SectionTopic | undefined {
  if (label.length < 2 || label.length > 120) return undefined;
  const phrase = normalWords(label.replace(/(?<=\S.*)[(（[][^()（）[\]]*[)）\]]/g, ' '));
  if (ASIDE.test(phrase)) return 'aside';
  const topic =
    spelt(phrase) ?? spelt(phrase.replace(QUALIFIER, '')) ?? COMPOSED.find(([, name]) => name.test(phrase))?.[0];
  if (topic) return topic;
  // "Acceptance criteria / Definition of done", or one name in two languages.
  const parts = label.split(/[/&|(（]| and | [-–—] /);
  const joint = parts.length > 1 ? parts.map((part) => spelt(normalWords(part))) : [];
  // A name as short as "AC" turns up by chance, as in a path.
  if (joint.includes(undefined) && parts.some((part, index) => joint[index] && compact(part).length < 4))
    return undefined;
  return joint.find(isWritten) ?? (joint[0] === 'group' ? undefined : joint[0]);
}

/** The sections whose items are stated criteria, whatever else the ticket holds. */
export const isWritten = (topic: SectionTopic | undefined): boolean => topic === 'criteria' || topic === 'done';

export function holdsCriteria(topic: SectionTopic | undefined): boolean {
  return isWritten(topic) || topic === 'requirements' || topic === 'expected';
}
