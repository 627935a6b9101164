import { InputError } from '../domain/errors.ts';
import type { Ticket } from '../domain/ticket.ts';
import { type Content, extractAsks } from './criteria/extract.ts';
import type { Phrase } from './criteria/phrase.ts';
import { oneLine, plainText } from './formats/lines.ts';
import { textIn } from './json.ts';
import { checkLimit } from './limits.ts';

/** In UTC, whatever offset the source uses. */
export function timeIn(value: unknown): string | null {
  const time = Date.parse(textIn(value).replace(/(?<=T.*)([+-]\d\d)(\d\d)$/, '$1:$2'));
  return Number.isNaN(time) ? null : new Date(time).toISOString();
}

/** A title field knows no markup but backticks. */
export function titleOf(value: unknown): Phrase {
  checkLimit('characters', textIn(value).length);
  const title = oneLine(textIn(value));
  const code = [...title.matchAll(/`([^`]+)`/g)].map((match) => oneLine(match[1] ?? '')).filter(Boolean);
  return { text: oneLine(title.replace(/`([^`]+)`/g, '$1')), code };
}

/** What holds for a ticket whose source tells nothing but its text. */
export const BLANK_TICKET = {
  formerKeys: [],
  url: null,
  type: null,
  related: [],
  open: true,
  restricted: false,
  serviceDesk: false,
  createdAt: null,
  textEditedAt: null,
  reopenedAt: null,
} satisfies Partial<Ticket>;

/** Reads a ticket's text, and names the ticket in what is refused. */
export function ticketOf(facts: Pick<Ticket, 'key' | 'source'> & Partial<Ticket>, read: () => Content): Ticket {
  try {
    const content = read();
    const text = { title: content.title.text, description: plainText(content.description) };
    return { ...BLANK_TICKET, ...text, ...extractAsks(content), ...facts };
  } catch (error) {
    throw error instanceof InputError ? new InputError(`Cannot read ${facts.key}. ${error.message}`) : error;
  }
}
