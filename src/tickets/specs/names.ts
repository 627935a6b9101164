import { posix } from 'node:path';
import { SPEC_SOURCE } from '../../domain/spec.ts';
import type { TicketSyntax } from '../../domain/tracker.ts';
import { type ListedSpec, placeAmong } from './catalogue.ts';
import type { SpecLayout } from './layout.ts';

const NUMBERED = /\b(?:story|task|spec)[ _-]?#?\d\w*(?:[.-]\d\w*)*/gi;
const WORD = /(?:\.?[\p{L}\p{N}_@]+[./-]+)*\.?[\p{L}\p{N}_]+\/?/gu;
const NAME = new RegExp(`${NUMBERED.source}(?![\\w./-]*[a-z])|${WORD.source}`, 'giu');
const FILE_ADDRESS = /\/(?:blob|tree)\/[^/]+\/([^?#]+)/;
const LONGEST_LINE = 2000;
const MOST_BRANCH_WORDS = 20;

/** `BACK-024.02`, `back-24-2` and `Back 24.2` are one name. */
const spelling = (name: string): string =>
  (name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).map((word) => word.replace(/^0+(?=\d)/, '')).join('-');

function placeOfPath(layouts: readonly SpecLayout[], text: string): ReturnType<typeof placeAmong> {
  const path = text.replace(/^\.?\/|\/$/g, '');
  return placeAmong(layouts, path) ?? placeAmong(layouts, `${path}/spec.md`);
}

/** The paths of specs that a text holds. */
export function pathsIn(layouts: readonly SpecLayout[], text: string): string[] {
  const words = text.split(/[\s`'"()<>[\],;]+/).filter((word) => word.includes('/') && word.length < LONGEST_LINE);
  return words
    .map((word) => FILE_ADDRESS.exec(word)?.[1] ?? word.replace(/[.:]$/, ''))
    .filter((path) => placeOfPath(layouts, path));
}

/** Whether a title or a branch has what can only be a spec's number. */
export function hasSpecNumber(text: string): boolean {
  return text.search(NUMBERED) >= 0 || /(?:^|\/)0\d\d-/.test(text);
}

export interface SpecNames {
  /** The specs that a name, an id or a path stands for. */
  find(text: string): ListedSpec[];
  /** Its name, or its path where another spec has the same name. */
  keyOf(spec: ListedSpec): string;
  syntax: TicketSyntax;
}

export function namesOf(layouts: readonly SpecLayout[], specs: readonly ListedSpec[]): SpecNames {
  const byName = new Map<string, ListedSpec[]>();
  for (const spec of specs) {
    const names = [spec.name, posix.parse(spec.root).name, ...(spec.layout.aliasesOf?.(spec.name) ?? [])];
    // A feature file's name is too common a phrase to mean the file.
    for (const name of new Set((spec.layout.isTest ? [spec.name] : names).map(spelling)))
      byName.set(name, [...(byName.get(name) ?? []), spec]);
  }

  function find(text: string): ListedSpec[] {
    const place = text.includes('/') ? placeOfPath(layouts, text) : undefined;
    const there = specs.filter(({ root }) => root === place?.root);
    // A path from before the spec was archived still holds its name.
    return there.length > 0 ? there : (byName.get(spelling(place?.name ?? text)) ?? []);
  }

  /** The longest run of words that is a name. A single word is one only where it is all that follows the last slash. */
  function inBranch(branch: string): string[] {
    const words = spelling(branch).split('-').slice(0, MOST_BRANCH_WORDS);
    for (let length = words.length; length > 1; length--)
      for (let start = 0; start + length <= words.length; start++) {
        const name = words.slice(start, start + length).join('-');
        if (byName.has(name)) return [name];
      }
    const last = spelling(branch.split('/').at(-1) ?? '');
    const number = `spec-${/(?:^|\/)0+(\d+)-/.exec(branch)?.[1]}`;
    return [last, number].filter((name) => byName.has(name)).slice(0, 1);
  }

  const syntax: TicketSyntax = {
    source: SPEC_SOURCE,
    inLine: (line) =>
      [...line.slice(0, LONGEST_LINE).matchAll(NAME)]
        .filter(([text]) => /[ ./_-]/.test(text) && find(text).length > 0)
        .map(({ 0: key, index: start }) => ({ key, start, end: start + key.length })),
    inUrl(url) {
      const path = FILE_ADDRESS.exec(url)?.[1]?.replaceAll('%20', ' ');
      return path && find(path).length > 0 ? path : undefined;
    },
    inBranch,
  };
  return { find, syntax, keyOf: (spec) => (find(spec.name).length > 1 ? spec.root : spec.name) };
}
