import type { Question } from '../../domain/verdict.ts';
import { type Codebase, codebaseOf } from '../code/codebase.ts';
import { type ParsedTicket, parseCriteria } from '../criterion/parse.ts';
import { AddedCode } from './added-code.ts';
import { type ChangeIndex, indexChange } from './change-index.ts';
import { pasteFinder } from './pasted.ts';
import { type Search, searchTicket } from './search.ts';
import { type ProseFit, proseFit, type StatedFit, statedFit } from './weigh/fit.ts';
import { type AloneFeatures, aloneFeatures, type SupportFeatures, supportFeatures } from './weigh/support.ts';

export interface LocatedTicket extends ParsedTicket {
  /** Tickets with criteria and tickets in prose are told by different signs. */
  fit: { stated: StatedFit } | { prose: ProseFit };
  searches: (Search & { support: SupportFeatures; alone: AloneFeatures })[];
}

/** All that matching finds for a question, before anything is decided. */
export interface LocatedChange {
  question: Question;
  index: ChangeIndex;
  code: Codebase;
  added: AddedCode;
  tickets: LocatedTicket[];
}

/** Where the tickets' words are in the diff. Files outside it make no difference to this. */
export interface WordMatches {
  index: ChangeIndex;
  tickets: Omit<LocatedTicket, 'fit'>[];
}

export function matchWords({ tickets, change }: Question): WordMatches {
  const read = tickets.map(parseCriteria);
  const criteria = read.flatMap((ticket) => ticket.criteria);
  const queries = [...read.flatMap(({ title, story }) => [title, story]), ...criteria.map(({ query }) => query)];
  const wanted = new Set(queries.flat().flatMap(({ term, also }) => [term, ...also]));
  const findPasted = pasteFinder(criteria.map(({ criterion }) => criterion));
  const withComments = criteria.some(({ kind }) => kind === 'comments');
  const index = indexChange(change, wanted, findPasted, withComments);
  const searchesOf = (ticket: ParsedTicket) =>
    searchTicket(ticket, index).map((search) => ({
      ...search,
      support: supportFeatures(search, index),
      alone: aloneFeatures(search, index),
    }));
  return { index, tickets: read.map((ticket) => ({ ...ticket, searches: searchesOf(ticket) })) };
}

export function locate(question: Question, { index, tickets }: WordMatches = matchWords(question)): LocatedChange {
  const code = codebaseOf(question.change);
  const added = new AddedCode(index, code);
  const withFit = tickets.map((ticket): LocatedTicket => {
    const stated = ticket.criteria.some(({ criterion }) => criterion.origin === 'stated');
    const fit = stated
      ? { stated: statedFit(ticket, ticket.searches, index, added) }
      : { prose: proseFit(ticket, index) };
    return { ...ticket, fit };
  });
  return { question, index, code, added, tickets: withFit };
}
