import type { Change } from '../../domain/change.ts';
import type { Verdict } from '../../domain/verdict.ts';
import { kindOf } from '../criterion/kind.ts';
import { termsOf } from '../text/terms.ts';
import { diffsIn, isCited, type PassageDiff } from './diff-lines.ts';

// With the instructions these stay near 3,000 tokens, as some local servers silently cut a prompt at 4,096.
const CODE_CHARACTERS = 7000;
const NAME_CHARACTERS = 1500;

/** What the model is shown for one criterion. It holds no line number or commit, so a rebase keeps it. */
export interface ShownCode {
  passages: PassageDiff[];
  text: string;
  /** Everything in the change that could serve the criterion is shown, line by line. */
  whole: boolean;
}

function headingOf({ file, symbol }: PassageDiff): string {
  const name = symbol.name === null ? '' : ` ${JSON.stringify(symbol.name)}`;
  return `${symbol.role} ${JSON.stringify(file.path)}${name} (${symbol.change})`;
}

function textOf(passage: PassageDiff): string {
  return [`@ ${headingOf(passage)}`, ...passage.rows.map((row) => `${row.mark} ${row.text}`)].join('\n');
}

function fitting<T>(items: readonly T[], sizeOf: (item: T) => number, limit: number): T[] {
  let left = limit;
  return items.filter((item) => {
    const size = sizeOf(item) + 1;
    if (size > left) return false;
    left -= size;
    return true;
  });
}

/** Chooses what a model sees of one change. */
export class CodeChooser {
  private readonly passages: PassageDiff[];
  private readonly terms = new Map<PassageDiff, Set<string>>();

  constructor(private readonly change: Change) {
    this.passages = change.files.flatMap(diffsIn);
  }

  /** The passages that the verdict cites. */
  evidence(verdict: Verdict): ShownCode {
    const passages = this.shown(this.cited(verdict));
    const whole = this.change.unread.length === 0 && passages.length === this.candidates(verdict).length;
    return { passages, text: passages.map(textOf).join('\n'), whole };
  }

  /** The whole change: the likeliest passages line by line, and the rest by name. */
  outline(verdict: Verdict): ShownCode {
    const candidates = this.candidates(verdict);
    const asked = [...new Set(termsOf(verdict.text))];
    const ranked = candidates
      .map((passage) => ({ passage, shared: asked.filter((term) => this.termsIn(passage).has(term)).length }))
      .sort((a, b) => b.shared - a.shared)
      .map(({ passage }) => passage);
    const passages = this.shown([...this.cited(verdict), ...ranked]);
    const assets = this.change.files.filter((file) => file.content !== 'text');
    const names = new Set([
      ...ranked.filter((passage) => !passages.includes(passage)).map(headingOf),
      ...assets.map((file) => `${file.content} ${JSON.stringify(file.path)} (${file.status})`),
    ]);
    const listed = fitting([...names], (name) => name.length, NAME_CHARACTERS);
    const lines = [
      ...passages.map(textOf),
      ...listed.map((name) => `@ not shown: ${name}`),
      ...(listed.length < names.size ? [`@ not shown: ${names.size - listed.length} more`] : []),
    ];
    return { passages, text: lines.join('\n'), whole: names.size === 0 && this.change.unread.length === 0 };
  }

  /** Documentation is a claim about behaviour, so it is left out unless it is what the criterion is about. */
  private candidates({ text, status, evidence }: Verdict): PassageDiff[] {
    const docs = kindOf(text) === 'docs' || (status !== 'missing' && evidence[0]?.role === 'docs');
    return docs ? this.passages : this.passages.filter(({ symbol }) => symbol.role !== 'docs');
  }

  private cited(verdict: Verdict): PassageDiff[] {
    const candidates = this.candidates(verdict);
    return verdict.evidence.flatMap((evidence) => candidates.filter((passage) => isCited(passage, evidence)));
  }

  /** As many of the first as fit, in the change's own order. */
  private shown(bestFirst: readonly PassageDiff[]): PassageDiff[] {
    const chosen = new Set(fitting([...new Set(bestFirst)], (passage) => textOf(passage).length, CODE_CHARACTERS));
    return this.passages.filter((passage) => chosen.has(passage));
  }

  private termsIn(passage: PassageDiff): Set<string> {
    const terms = this.terms.get(passage) ?? new Set(termsOf(textOf(passage)));
    this.terms.set(passage, terms);
    return terms;
  }
}
