import type { Question } from '../domain/verdict.ts';
import { readTicket, type TicketReading } from './criterion/reading.ts';
import { type ChangeIndex, indexChange } from './evidence/change-index.ts';
import { pasteFinder } from './evidence/pasted.ts';
import { type Search, searchTicket } from './evidence/search.ts';
import { type FitFeatures, fitFeatures } from './weigh/fit.ts';
import { type SupportFeatures, supportFeatures } from './weigh/support.ts';

export interface TicketStudy extends TicketReading {
  fit: FitFeatures;
  searches: (Search & { support: SupportFeatures })[];
}

/** All that matching finds for a question, before anything is decided. */
export interface Study {
  question: Question;
  index: ChangeIndex;
  tickets: TicketStudy[];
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
  const tickets = read.map((ticket) => {
    const searches = searchTicket(ticket, index).map((search) => ({
      ...search,
      support: supportFeatures(search, index),
    }));
    return { ...ticket, searches, fit: fitFeatures(ticket, searches, index) };
  });
  return { question, index, tickets };
}
