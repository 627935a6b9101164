import { stemmer } from 'stemmer';
import { COMMON_WORDS, STOP_WORDS, SYNONYMS } from './vocabulary.ts';

const TOKEN = /[\p{L}\p{N}]+(?:[_-]+[\p{L}\p{N}]+)*/gu;
const PART = /\p{Lu}+s?(?!\p{Ll})|\p{Lu}?\p{Ll}+|\p{N}+|\p{L}+/gu;
/** A version, a decimal or an address: its parts say nothing by themselves. */
export const DOTTED = /(?<![\d.])\d{1,10}(?:\.\d{1,10}){1,3}/g;
const LONGEST_TOKEN = 100;
const REMEMBERED_TOKENS = 30_000;

const stems = new Map<string, string>();
const STOPS = new Set(STOP_WORDS);
const CANONICAL = new Map(SYNONYMS.flatMap((group) => group.map((word) => [stemmer(word), stemmer(group[0] ?? '')])));
const COMMON = new Set(COMMON_WORDS.map(stem));

/** Identifiers are many, and the words in them few. */
function stem(word: string): string {
  const known = stems.get(word);
  if (known) return known;
  const root = stemmer(word);
  const canonical = CANONICAL.get(root) ?? root;
  if (stems.size >= REMEMBERED_TOKENS) stems.clear();
  stems.set(word, canonical);
  return canonical;
}

export interface Token {
  /** The words of an identifier, without stop words. */
  words: { stem: string; text: string }[];
  /** The same for `dry-run`, `dry_run` and `dryRun`. Null for a single word. */
  compound: string | null;
}

const remembered = new Map<string, Token>();

export function readToken(raw: string): Token {
  const known = remembered.get(raw);
  if (known) return known;
  // V8 keeps a match as a view of its whole file, which would then live as long as this entry.
  const text = Buffer.from(raw, 'utf16le').toString('utf16le');
  const parts = text.length > LONGEST_TOKEN ? [] : (text.match(PART) ?? []).map((part) => part.toLowerCase());
  const token = {
    words: parts
      .filter((part) => !STOPS.has(part) && (part.length > 1 || /\d/.test(part)))
      .map((part) => ({ stem: stem(part), text: part })),
    compound: parts.length > 1 ? `=${parts.join('')}` : null,
  };
  if (remembered.size >= REMEMBERED_TOKENS) remembered.clear();
  remembered.set(text, token);
  return token;
}

export function tokensOf(text: string): string[] {
  return text.match(TOKEN) ?? [];
}

/**
 * A term is a word's stem, two neighbouring stems in either order, a dotted number, or an identifier after `=`.
 * Making pairs is most of the cost, so `pairing` can name the only stems that need them.
 */
export function termsOf(text: string, pairing?: ReadonlySet<string>): string[] {
  const terms = dottedIn(text);
  let previous = '';
  for (const raw of tokensOf(text)) {
    const token = readToken(raw);
    if (token.compound) terms.push(token.compound);
    for (const { stem } of token.words) {
      terms.push(stem);
      const pairs = pairing?.has(stem) ?? true;
      if (pairs && previous && previous !== stem) terms.push(pairOf(previous, stem));
      previous = pairs ? stem : '';
    }
  }
  return terms;
}

/** With each beginning, since 2.0.3 is a 2.0. */
function dottedIn(text: string): string[] {
  if (!/\d\.\d/.test(text)) return [];
  return (text.match(DOTTED) ?? []).flatMap((number) => {
    const parts = number.split('.');
    return parts.slice(1).map((_, at) => parts.slice(0, at + 2).join('.'));
  });
}

export function pairOf(a: string, b: string): string {
  return a < b ? `${a} ${b}` : `${b} ${a}`;
}

export function isCommon(term: string): boolean {
  return COMMON.has(term);
}

/** The terms of a text without its pairs. */
export function singleTermsOf(text: string): Set<string> {
  const terms = new Set<string>();
  for (const raw of tokensOf(text)) {
    const { words, compound } = readToken(raw);
    if (compound) terms.add(compound);
    for (const { stem } of words) terms.add(stem);
  }
  return terms;
}
