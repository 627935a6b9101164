import type { Criterion } from '../../domain/ticket.ts';
import type { TicketToVerify } from '../../domain/verdict.ts';
import { onceForEach } from '../once-for-each.ts';
import { sentencesOf, wordingOf } from './clauses.ts';
import { asksForGreenCi, type CriterionKind, kindOf } from './kind.ts';
import { filesNamed, messagesOf, subjectOf } from './named.ts';
import { type Quantity, quantitiesOf } from './quantities.ts';
import { isTelling, merged, type QueryTerm, queryOf } from './query.ts';
import { type CriterionClause, clausesOf } from './split.ts';

/** What a criterion asks for, read from its text alone. */
export interface ParsedCriterion {
  criterion: Criterion;
  wording: string;
  kind: CriterionKind;
  query: QueryTerm[];
  clauses: CriterionClause[];
  quantities: Quantity[];
  /** The texts that it quotes for the program to give. */
  messages: string[];
  /** The terms that set it apart from the title and the other criteria. */
  own: ReadonlySet<string>;
  /** The files in which something is to be done. */
  files: string[];
  /** The function or type that is to change. */
  subject: string | null;
  /** Without a subject, it often goes on about the last one. */
  earlierSubject: string | null;
}

export interface ParsedTicket {
  ticket: TicketToVerify;
  kind: CriterionKind;
  files: string[];
  title: QueryTerm[];
  /** The description without the criteria. */
  story: QueryTerm[];
  whole: QueryTerm[];
  criteria: ParsedCriterion[];
}

type Alone = Omit<ParsedCriterion, 'own' | 'earlierSubject'>;

/** These words tell a criterion's kind, and nothing of what the test or the page is about. */
const KIND_WORDS: Partial<Record<CriterionKind, RegExp>> = {
  tests:
    /\b(?:unit|integration|regression|automated|e2e|end-to-end|tests?|tested|specs|cases?|cover(?:s|ed|ing|age)?|verif(?:y|ies)|asserts?|proves?|add(?:ed)?|written|pass(?:es|ing)?)\b/gi,
  docs: /\b(?:docs|document(?:ation|ed)|readme(?:\.md)?|change ?log(?:\.md)?|release notes|entry|guide|section|updated?|add(?:ed)?|(?:cover|explain|mention|reflect|describ)(?:e?s|ed|ing|e)?)\b/gi,
  comments: /\b(?:doc-?strings?|\w{2,4}docs?|comments?|inline|add(?:ed)?|documented)\b/gi,
  removal: /\b(?:remove|delete|eliminate|drop)(?:d|ped)?\b|\bno longer\b/gi,
};

function parseCriterion(criterion: Criterion): Alone {
  const wording = wordingOf(criterion);
  const kind = kindOf(wording);
  const asked = asksForGreenCi(wording) && kind !== 'ci' ? (sentencesOf(wording)[0] ?? wording) : wording;
  const query = queryOf(KIND_WORDS[kind] ? asked.replace(KIND_WORDS[kind], ' ') : asked);
  const subject = kind === 'behaviour' || kind === 'removal' ? subjectOf(wording) : null;
  const spelt = { clauses: clausesOf(wording), quantities: quantitiesOf(wording), messages: messagesOf(wording) };
  return { criterion, wording, kind, query, ...spelt, files: filesNamed(wording), subject };
}

/** A criterion's words less the title's, and less those of other criteria of its kind if any are then left. */
function inContext(criteria: Alone[], title: readonly QueryTerm[]): ParsedCriterion[] {
  const topic = new Set(title.map(({ term }) => term));
  const uses = new Map<string, number>();
  for (const { kind, query } of criteria)
    for (const { term } of query) uses.set(`${kind} ${term}`, (uses.get(`${kind} ${term}`) ?? 0) + 1);
  let last: string | null = null;
  return criteria.map((parsed) => {
    last = parsed.subject ?? last;
    const beyond = parsed.query.filter(({ term, type, aside }) => type !== 'pair' && !aside && !topic.has(term));
    const alone = beyond.filter(({ term }) => uses.get(`${parsed.kind} ${term}`) === 1);
    return {
      ...parsed,
      earlierSubject: parsed.subject ? null : last,
      own: new Set((alone.some(isTelling) ? alone : beyond).map(({ term }) => term)),
    };
  });
}

export const parseCriteria = onceForEach((ticket: TicketToVerify): ParsedTicket => {
  const stated = ticket.criteria.filter(({ origin }) => origin === 'stated');
  const heading = wordingOf({ text: ticket.title, code: [] });
  const title = queryOf(heading);
  const criteria = inContext(ticket.criteria.map(parseCriterion), title);
  const story = queryOf(stated.reduce((rest, { text }) => rest.replace(text, ' '), ticket.description));
  const own = criteria.filter(({ criterion }) => criterion.origin !== 'repository').map(({ query }) => query);
  const whole = merged([title, ...own, story.map((wanted) => ({ ...wanted, aside: true }))]);
  return { ticket, kind: kindOf(heading), files: filesNamed(heading), title, story, whole, criteria };
});
