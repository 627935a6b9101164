import { idiomsWhere } from '../text/idioms.ts';
import { rescaled, statusName, withDigits } from '../text/numbers.ts';
import { paraphrasesOf } from '../text/paraphrases.ts';
import { DOTTED, isCommon, pairOf, readToken, termsOf, tokensOf } from '../text/terms.ts';
import { QUOTED, withoutAsides } from './clauses.ts';

/** Something to look for. Its `term` is as in `termsOf`, or an idiom's. */
export interface QueryTerm {
  term: string;
  /** Other terms that count as this one. */
  also: string[];
  /** As the ticket spells it. */
  text: string;
  /** A name is an identifier or a flag. A literal is a word of quoted text or of code. */
  type: 'word' | 'literal' | 'name' | 'number' | 'pair';
  /** Found only in an example, a purpose or a proviso. */
  aside: boolean;
  /** How many words come before it. */
  position: number;
}

const URL = /\bhttps?:\/\/\S+/g;
const TICKET_KEY = /\b[A-Z]{2,10}-\d{2,}\b(?<!(?:UTF|SHA|ISO|AES|RFC)-\d+)/g;
const NUMBER = /^(\d+)(ms|[smhdk]|[kmg]i?b|px|st|nd|rd|th)?$/i;
const PARTICLE = /^([a-z]{4,})(?:out|up|off|down)s?$/;
/** Requirements write a defined term as `Dry_Threshold`, which no code does. */
const GLOSSARY_TERM = /^(?=.*\p{Ll})\p{Lu}[\p{L}\d]*(?:_\p{Lu}[\p{L}\d]*)+$/u;
const LONGEST_TEXT = 4000;

/** A hyphen also joins plain English words, so it makes a name only in a flag or in code. */
function isName(token: string, quoted: boolean): boolean {
  if (!quoted && GLOSSARY_TERM.test(token)) return false;
  return /\p{L}{2}/u.test(token) && (quoted || /_|\p{Ll}\p{Lu}|\p{Lu}{2}\p{Ll}{2}/u.test(token));
}

/** Code joins what a ticket writes apart, and the other way round: `fileName`, "filename". A "lockout" locks. */
function variantsOf(word: string): string[] {
  const root = PARTICLE.exec(word)?.[1];
  return [...(word.length > 5 ? [`=${word}`] : []), ...(root ? termsOf(root) : [])];
}

/** A phrase is found by its pairs of words, and a lone word by itself. */
function termsOfPhrase(phrase: string): string[] {
  const terms = termsOf(phrase);
  return terms.length > 1 ? terms.filter((term) => term.includes(' ')) : terms;
}

function dottedNumbersOf(text: string): QueryTerm[] {
  const main = withoutAsides(text);
  return [...text.matchAll(DOTTED)].map(({ 0: term, index }) => ({
    term,
    also: rescaled(term, /^ ?([a-z]*)/i.exec(text.slice(index + term.length))?.[1] ?? ''),
    text: term,
    type: 'number',
    aside: !main.includes(term),
    position: tokensOf(text.slice(0, index)).length,
  }));
}

export function queryOf(source: string): QueryTerm[] {
  const text = withDigits(source.slice(0, LONGEST_TEXT).replace(URL, ' ').replace(TICKET_KEY, ' '));
  return merged([wordsOf(text.replace(DOTTED, ' ')), dottedNumbersOf(text)]);
}

function wordsOf(text: string): QueryTerm[] {
  const quoted = new Set((text.match(QUOTED) ?? []).flatMap(tokensOf));
  const main = new Set(tokensOf(withoutAsides(text)));
  const idioms = idiomsWhere(({ said }) => said.test(text)).map(({ said, term }) => ({
    term,
    phrase: said.exec(text)?.[0] ?? '',
  }));
  const idiomOf = new Map(idioms.flatMap((idiom) => tokensOf(idiom.phrase).map((token) => [token, idiom])));
  const wanted = new Map<string, QueryTerm>();
  let previous = { stem: '', text: '' };
  let position = 0;

  tokensOf(text).forEach((raw, at, tokens) => {
    const aside = !main.has(raw);
    const want = (term: string, spelling: string, type: QueryTerm['type'], also: string[] = []): void => {
      const known = wanted.get(term);
      if (!known || (known.aside && !aside)) wanted.set(term, { term, also, text: spelling, type, aside, position });
    };
    const { words, compound } = readToken(raw);
    const flag = text.includes(`--${raw}`);
    const [, digits, unit] = NUMBER.exec(raw) ?? [];
    const idiom = quoted.has(raw) ? undefined : idiomOf.get(raw);
    if (compound && isName(raw, flag || quoted.has(raw))) want(compound, flag ? `--${raw}` : raw, 'name');
    if (idiom) want(idiom.term, idiom.phrase, 'word', termsOfPhrase(idiom.phrase));
    for (const word of words) {
      const { stem } = word;
      if (stem === digits)
        want(stem, digits, 'number', [
          ...rescaled(digits, unit ?? tokens[at + 1] ?? ''),
          ...termsOfPhrase(statusName(digits) ?? ''),
        ]);
      else if (flag && !compound) want(stem, `--${raw}`, 'name');
      else if (!idiom && !digits)
        want(stem, word.text, quoted.has(raw) ? 'literal' : 'word', [
          ...variantsOf(word.text),
          ...(compound || quoted.has(raw) ? [] : paraphrasesOf(stem)),
        ]);
      if (previous.stem && previous.stem !== stem && !(isCommon(previous.stem) && isCommon(stem)))
        want(pairOf(previous.stem, stem), '', 'pair', termsOf(previous.text + word.text).slice(0, 1));
      previous = word;
      position++;
    }
  });
  return [...wanted.values()];
}

/** One query from several. Where they share a term, the earlier one says what it is. */
export function merged(queries: readonly QueryTerm[][]): QueryTerm[] {
  const wanted = new Map<string, QueryTerm>();
  for (const each of queries.flat()) if (!wanted.has(each.term)) wanted.set(each.term, each);
  return [...wanted.values()];
}

/** A word or a name that says more than "return the value". */
export function isTelling({ term, type, aside }: QueryTerm): boolean {
  return type !== 'pair' && !aside && (type === 'name' || !isCommon(term));
}
