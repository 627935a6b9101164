import type { Question } from '../domain/verdict.ts';
import { readTicket, type TicketReading } from './criterion/reading.ts';
import { type ChangeIndex, indexChange } from './locate/change-index.ts';
import { pasteFinder } from './locate/pasted.ts';
import { type Search, searchTicket } from './locate/search.ts';
import { type ProseFit, proseFit, type StatedFit, statedFit } from './locate/weigh/fit.ts';
import { type AloneFeatures, aloneFeatures, type SupportFeatures, supportFeatures } from './locate/weigh/support.ts';

export interface TicketStudy extends TicketReading {
  /** Tickets with criteria and tickets in prose are told by different signs. */
  fit: { stated: StatedFit } | { prose: ProseFit };
  searches: (Search & { support: SupportFeatures; alone: AloneFeatures })[];
}

/** All that matching finds for a question, before anything is decided. */
export interface Study {
  question: Question;
  index: ChangeIndex;
  tickets: TicketStudy[];
}

function studyTicket(ticket: TicketReading, index: ChangeIndex): TicketStudy {
  const found = searchTicket(ticket, index);
  const stated = ticket.readings.some(({ criterion }) => criterion.origin === 'stated');
  return {
    ...ticket,
    fit: stated ? { stated: statedFit(ticket, found, index) } : { prose: proseFit(ticket, index) },
    searches: found.map((search) => ({
      ...search,
      support: supportFeatures(search, index),
      alone: aloneFeatures(search, index),
    })),
  };
}

export function study(question: Question): Study {
  const read = question.tickets.map(readTicket);
  const readings = read.flatMap((ticket) => ticket.readings);
  const queries = [...read.flatMap(({ title, story }) => [title, story]), ...readings.map(({ query }) => query)];
  const wanted = new Set(queries.flat().flatMap(({ term, also }) => [term, ...also]));
  const findPasted = pasteFinder(readings.map(({ criterion }) => criterion));
  const index = indexChange(
    question.change,
    wanted,
    findPasted,
    readings.some(({ kind }) => kind === 'comments'),
  );
  return { question, index, tickets: read.map((ticket) => studyTicket(ticket, index)) };
}
