import { textOf } from '../formats/lines.ts';
import { type Part, type Section, wordCount } from '../outline/tree.ts';
import { folded, stillApplies, unfold } from './items.ts';
import { excerpt, isBlank, isOutput, type Phrase } from './phrase.ts';
import { isPlaceholder } from './placeholders.ts';

const MOST = 6;

const WISH =
  /\b(?:should(?:n['’]t)?|must|shall|needs? to|need an?|has to|have to be|ought to|(?:i|we)(?:['’]d| would) like|(?:i|we) (?:want|need|expect)|expected \w+ (?:is|would be)|would be (?:nice|good|great|useful|better)|please (?:add|make|allow|remove|support|change)|let['’]s|soll(?:te|en)?|muss|müssen|möchte|doit|doivent|devrait|je veux|debe(?:n|ría)?|quiero|deve(?:m|ria)?)\b/i;
const ORDER =
  /^(?:(?:also|please|then),? )?(?:add|allow|change|convert|create|delete|deprecate|disable|document|drop|enable|ensure|expose|extract|fix|implement|introduce|make|migrate|move|prevent|provide|refactor|remove|rename|replace|return|show|support|switch|update|upgrade|use|validate)\s/i;
const STEP =
  /^(?:open|click|tap|go to|navigate|run|launch|start|install|log ?in|sign in|press|select|enter|observe|notice|see|build|create an? (?:new )?(?:\w+ )?(?:app|project))\b/i;
const STEPS_FOLLOW = /\b(?:reproduce|repro|steps|tried|links?|logs?|output)\b[^.]*:$/i;
const NAME = /\b[a-z]+[A-Z]\w+|\b[A-Z][a-z]+[A-Z]\w+|\b[a-zA-Z]+_\w+|\w\(\)|(?:^|\s)--[a-z]|\b\w{2,}\.\w{2,}\.\w{2,}/;
const LACK =
  /\b(?:missing|not (?:yet )?(?:implemented|supported|exposed|available)|unimplemented|new|no longer needed)\b/i;

interface Candidate extends Phrase {
  /** Lower is more surely an ask. */
  doubt: number;
}

function sentences(phrase: Phrase): Phrase[] {
  return phrase.text
    .split(/(?<!\b(?:e\.g|i\.e|etc|vs)\.)(?<=[.!?])\s+(?=\p{Lu})|(?<=。)/u)
    .map((sentence) => excerpt(phrase, sentence));
}

/** "As a buyer I want X, so that Y" asks for X. */
function withoutStory(phrase: Phrase): Phrase {
  const want = /^as an? .{1,80}?\bi(?:['’]d| would)? (?:want|like|need)(?: to(?: be able to)?)? (.+)/i.exec(
    phrase.text,
  )?.[1];
  if (!want) return phrase;
  const text = want.split(/,? (?:so that|so (?:i|we|they)|in order to) /i)[0] ?? want;
  return {
    text: text.charAt(0).toUpperCase() + text.slice(1),
    code: phrase.code.filter((part) => text.includes(part)),
  };
}

function fromProse(phrase: Phrase): Candidate[] {
  return sentences(phrase).flatMap((sentence) => {
    const { text, code } = sentence;
    if (text.length > 400 || text.endsWith('?') || /\[(?:type of|goal|reason)|<(?:role|goal)/.test(text)) return [];
    if (WISH.test(text) || (ORDER.test(text) && !STEP.test(text))) return [{ ...withoutStory(sentence), doubt: 1 }];
    return (code.length > 0 || NAME.test(text)) && LACK.test(text) ? [{ ...sentence, doubt: 3 }] : [];
  });
}

/** Prose lines joined into paragraphs again, so that a wrapped sentence is whole. */
function paragraphs(parts: readonly Part[]): Part[] {
  const found: Part[] = [];
  for (const part of parts) {
    const last = found.at(-1);
    const prose = part.kind === 'entry' && !part.style;
    if (prose && isOutput(textOf(part.spans))) continue;
    if (prose && part.joined && last?.kind === 'entry' && !last.style && /^\p{Ll}/u.test(textOf(part.spans)))
      last.children.push(part);
    else found.push(prose ? { ...part, children: [...part.children] } : part);
  }
  return found;
}

function candidates(section: Section): Candidate[] {
  const parts = paragraphs(section.children);
  const items = parts.flatMap((part) => (part.kind === 'entry' && part.style ? [textOf(part.spans)] : []));
  let reproduces = items.some((text) => STEP.test(text)) && !parts.some((part) => part.kind === 'entry' && part.task);
  const background = /^(?:background|context|why|motivation|problem|before|checklist|pre)/i.test(textOf(section.title));
  return parts.flatMap((part): Candidate[] => {
    if (part.kind === 'section') return part.topic === 'aside' ? [] : candidates(part);
    if (part.kind !== 'entry' || !stillApplies(part)) return [];
    if (!part.style) {
      reproduces ||= STEPS_FOLLOW.test(textOf(part.spans).slice(-100));
      return fromProse(folded(part));
    }
    return unfold(part).flatMap((item) => {
      const phrase = folded(item);
      if (/^I (?:have|am|agree|\w+ed)\b/.test(phrase.text) || isOutput(phrase.text)) return [];
      if (reproduces || background) return WISH.test(phrase.text) ? fromProse(phrase) : [];
      return phrase.text.length > 400
        ? fromProse(phrase)
        : [{ ...phrase, doubt: item.task || ORDER.test(phrase.text) || WISH.test(phrase.text) ? 1 : 2 }];
    });
  });
}

const essence = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

/** The few things that a ticket without criteria most surely asks for besides its title, in reading order. */
export function inferAsks(title: string, description: Section): Phrase[] {
  const seen = new Set([essence(title)]);
  const found = candidates(description).filter((phrase) => {
    const fresh = !seen.has(essence(phrase.text));
    seen.add(essence(phrase.text));
    const worded =
      wordCount(phrase.text.replace(/https?:\/\/\S+/g, '')) >= 3 ||
      phrase.code.length > 0 ||
      NAME.test(phrase.text.replace(/https?:\/\/\S+/g, ''));
    return fresh && worded && !isBlank(phrase) && !isPlaceholder(phrase);
  });
  const best = new Set(found.toSorted((a, b) => a.doubt - b.doubt).slice(0, MOST - 1));
  return found.filter((phrase) => best.has(phrase)).map(({ text, code }) => ({ text, code }));
}
