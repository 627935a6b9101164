import type { Question } from '../../domain/verdict.ts';
import { Codebase } from '../code/codebase.ts';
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

function locateTicket(ticket: ParsedTicket, index: ChangeIndex, added: AddedCode): LocatedTicket {
  const found = searchTicket(ticket, index);
  const stated = ticket.criteria.some(({ criterion }) => criterion.origin === 'stated');
  return {
    ...ticket,
    fit: stated ? { stated: statedFit(ticket, found, index, added) } : { prose: proseFit(ticket, index) },
    searches: found.map((search) => ({
      ...search,
      support: supportFeatures(search, index),
      alone: aloneFeatures(search, index),
    })),
  };
}

export function locate(question: Question): LocatedChange {
  const read = question.tickets.map(parseCriteria);
  const criteria = read.flatMap((ticket) => ticket.criteria);
  const queries = [...read.flatMap(({ title, story }) => [title, story]), ...criteria.map(({ query }) => query)];
  const wanted = new Set(queries.flat().flatMap(({ term, also }) => [term, ...also]));
  const findPasted = pasteFinder(criteria.map(({ criterion }) => criterion));
  const index = indexChange(
    question.change,
    wanted,
    findPasted,
    criteria.some(({ kind }) => kind === 'comments'),
  );
  const code = new Codebase(question.change);
  const added = new AddedCode(index, code);
  const tickets = read.map((ticket) => locateTicket(ticket, index, added));
  return { question, index, code, added, tickets };
}
