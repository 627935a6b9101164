import { isBinding } from '../../domain/ticket.ts';
import type { CriterionKind } from '../criterion/kind.ts';
import { isFileNamed } from '../criterion/named.ts';
import type { ParsedCriterion, ParsedTicket } from '../criterion/parse.ts';
import { singleTermsOf } from '../text/terms.ts';
import type { ChangeIndex } from './change-index.ts';
import { type Match, match } from './match.ts';
import type { Medium, Passage } from './passages.ts';
import { isWithin, rank } from './rank.ts';

/** What the change holds for one criterion. */
export interface Search {
  parsed: ParsedCriterion;
  match: Match;
  /** The passages that may serve it, best first. */
  ranked: Passage[];
  /** Whether anything changed that could serve it, whatever its words. */
  possible: boolean;
  /** The files or the symbol that it names, if none of them changed. */
  untouched: string[];
  /** How much of the ticket's title the best passage holds. */
  topical: number;
}

const MEDIUM: Partial<Record<CriterionKind, Medium>> = { tests: 'test', docs: 'docs', comments: 'comments' };
/** Text in these folders is what a program or an agent acts on. */
const INSTRUCTIONS = /(?:^|\/)(?:agents|commands|prompts|skills|templates)\//;
const HELP = /\b(?:help|usage|tooltips?)\b/i;

const scoresOf = ({ candidates }: Match) => new Map(candidates.map(({ passage, score }) => [passage, score]));

/** Instructions are behaviour only for a ticket about them. Otherwise they describe what other code does. */
function instructionsAskedFor({ title, whole }: ParsedTicket, index: ChangeIndex): Set<string> {
  const named = new Set(
    [...title, ...whole.filter(({ type, aside }) => type === 'name' && !aside)].map(({ term }) => term),
  );
  const paths = new Set(index.passages.filter(({ medium }) => medium === 'docs').map(({ file }) => file.path));
  return new Set(
    [...paths].filter((path) => {
      const name = /([^/.]+)(?:\/(?:skill|index))?\.[^/]*$/i.exec(path)?.[1] ?? '';
      return INSTRUCTIONS.test(path) && [...singleTermsOf(name)].every((term) => term[0] === '=' || named.has(term));
    }),
  );
}

function mediaFor(
  { kind, wording, criterion }: ParsedCriterion,
  ticket: ParsedTicket,
  changed: ReadonlySet<Medium>,
): Medium[] {
  const own = MEDIUM[kind];
  if (kind === 'docs' && HELP.test(wording)) return ['docs', 'code'];
  if (own) return [own];
  // An inferred ask such as "Explain the set-up" seldom says what answers it.
  if (!isBinding(criterion.origin) && !changed.has('code')) return ['docs', 'test'];
  return ['code', MEDIUM[ticket.kind] ?? 'code'];
}

export function searchTicket(ticket: ParsedTicket, index: ChangeIndex): Search[] {
  const title = match(ticket.title, index, () => true);
  const topic = scoresOf(title);
  const instructions = instructionsAskedFor(ticket, index);
  const changed = new Set(index.passages.map(({ medium }) => medium));
  const paths = [...new Set(index.passages.map(({ file }) => file.path))];
  const pathsOf = (names: string[]) => new Set(paths.filter((path) => names.some((name) => isFileNamed(path, name))));
  const titled = pathsOf(ticket.files);

  return ticket.criteria.map((parsed) => {
    const { kind, files, subject, query } = parsed;
    const media = mediaFor(parsed, ticket, changed);
    const named = pathsOf(files);
    const serves = ({ medium, file: { path } }: Passage): boolean =>
      media.includes(medium) ||
      (medium !== 'comments' && !MEDIUM[kind] && (named.has(path) || titled.has(path) || instructions.has(path)));

    const found = match(query, index, serves, kind === 'removal');
    const own = scoresOf(
      match(
        query.filter(({ term }) => parsed.own.has(term)),
        index,
        serves,
        kind === 'removal',
      ),
    );
    // Any changed test or page may be the one that is asked for. Code has to share a word.
    const pool = MEDIUM[kind] ? index.passages.filter(serves) : found.candidates.map(({ passage }) => passage);
    const ranked = rank(pool, { parsed, found, own, topic, paths: named });
    const subjectChanged = pool.some((passage) => isWithin(passage, subject));
    const untouched = [...(named.size === 0 ? files : []), ...(subject && !subjectChanged ? [subject] : [])];
    const topical = ranked[0] ? (topic.get(ranked[0]) ?? 0) / title.total : 0;
    return { parsed, match: found, ranked, possible: index.passages.some(serves), untouched, topical };
  });
}
