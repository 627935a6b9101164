import type { TicketLink } from '../../domain/ticket.ts';
import type { TicketSyntax } from '../../domain/tracker.ts';
import { isDisowned, replacesFormer, withoutStruckText } from './corrections.ts';
import { referencesIn, type TicketReference } from './references.ts';
import { type Stance, saysPartAfter, stanceOf } from './stance.ts';

export interface Mention extends TicketLink {
  /**
   * A `likely` mention counts only where there is no `sure` one, and the others never do. A `disowned` key is said to
   * be wrong, so the branch and the commits do not link it. A `skipped` one is not linked even by the title.
   */
  weight: 'sure' | 'likely' | 'passing' | 'disowned' | 'skipped';
}

export const counts = ({ weight }: Mention): boolean => weight === 'sure' || weight === 'likely';

export interface LinkVocabulary {
  syntaxes: readonly TicketSyntax[];
  /** The repository's own closing phrases, besides "fixes" and the like. */
  phrases: readonly string[];
}

export interface SaidReference extends TicketReference {
  stance: Stance;
  /** Nothing but list marks or other references stands before it. */
  leads: boolean;
  after: string;
}

const WINDOW = 120;
const BETWEEN = /^[\s,&+/[\]()]*(?:(?:and|also|und|et|y)\s[\s[(]*){0,2}$/i;

/** In "Fixes A, B and C", what is said of the first holds for the others. */
export function saidIn(line: string, vocabulary: LinkVocabulary, inTitle: boolean): SaidReference[] {
  const found: SaidReference[] = [];
  for (const reference of referencesIn(line, vocabulary.syntaxes)) {
    const last = found.at(-1);
    const after = line.slice(reference.end, reference.end + WINDOW);
    const gap = line.slice(last?.end ?? 0, reference.start);
    if (last && replacesFormer(gap, last.stance === 'disowned')) {
      last.stance = 'disowned';
      found.push({ ...reference, stance: 'labelled', leads: false, after });
      continue;
    }
    // In "Fixes #1, #2 is next" the second starts a clause of its own.
    if (last && gap.length < 20 && BETWEEN.test(gap) && !/^ (?:is|was|will|has|can|should|needs)\b/.test(after)) {
      found.push({ ...reference, stance: last.stance, leads: last.leads, after });
      continue;
    }
    const before = line.slice(Math.max(0, reference.start - WINDOW), reference.start);
    const leads = /^(?:\d{1,2}[.)] )?(?:[^\p{L}\p{N}]|\[x\])*$/iu.test(before);
    const stance = isDisowned(before, after) ? 'disowned' : stanceOf(before, vocabulary.phrases, inTitle);
    // "This is SHOP-2, not SHOP-1" names the first.
    if (stance === 'disowned' && last?.stance === 'none' && /^\W*(?:and )?(?:not|instead|rather)\b/.test(gap))
      last.stance = 'labelled';
    found.push({ ...reference, stance, leads, after });
  }
  return found;
}

export function mentionOf(
  { key, syntax: { source }, stance, after }: SaidReference,
  via: Mention['via'],
  weight: Mention['weight'],
): Mention {
  return { key, source, via, weight, partial: stance === 'part' || saysPartAfter(after) };
}

/** A title or a commit's subject. What a revert quotes is undone, not delivered. */
export function inSubject(subject: string, via: 'title' | 'commit', vocabulary: LinkVocabulary): Mention[] {
  const line = withoutStruckText(subject.slice(0, 1000))
    .trim()
    .replace(/\brevert(?:s|ed)?:? ["“'].*["”']|^revert(?:\([^)]*\))?!?: .*/i, (quoted) =>
      /^revert ["“]revert ["“](?!revert)/i.test(quoted) ? quoted.slice(16) : '',
    )
    .replace(/^(\[?)([A-Z][A-Z\d]{1,9})[ _](\d+)(?=[\]:\s])/, '$1$2-$3');
  return saidIn(line, vocabulary, true).flatMap((one) => {
    if (one.stance === 'passing' || one.stance === 'disowned') return [mentionOf(one, via, one.stance)];
    // "(#12)" in a subject is a pull request's number.
    const named =
      !one.syntax.bareNumbers ||
      one.url ||
      one.leads ||
      (one.stance !== 'none' && one.stance !== 'cited') ||
      /\b(?:issue |gh-\d+\)?$)/i.test(line.slice(Math.max(0, one.start - 6), one.end));
    return named ? [mentionOf(one, via, 'sure')] : [];
  });
}

export function inBranch(branch: string, vocabulary: LinkVocabulary): Mention[] {
  if (/^(?:revert-\d+-|revert\/|dependabot\/|renovate\/)/.test(branch)) return [];
  const found = vocabulary.syntaxes.flatMap((syntax) => {
    const weight = syntax.bareNumbers ? 'likely' : 'sure';
    const keys = syntax.inBranch(branch.slice(0, 1000));
    return keys.map((key): Mention => ({ key, source: syntax.source, via: 'branch', weight, partial: false }));
  });
  // `ab-12` can be read as AB-12 and as AB#12. The first tracker has it.
  const spelling = ({ key }: Mention): string => key.replace(/\W/g, '');
  return found.filter((one) => found.find((other) => spelling(other) === spelling(one)) === one);
}
