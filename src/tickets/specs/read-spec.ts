import { basename } from 'node:path';
import { InputError } from '../../domain/errors.ts';
import type { Ticket } from '../../domain/ticket.ts';
import { isBlank } from '../criteria/phrase.ts';
import { isPlaceholder } from '../criteria/placeholders.ts';
import { splitFrontMatter } from '../formats/front-matter.ts';
import { oneLine, plainText } from '../formats/lines.ts';
import { readMarkdown } from '../formats/markdown.ts';
import { unixLines } from '../formats/rich-text.ts';
import { checkLimit } from '../limits.ts';
import { ticketFromFile } from '../ticket-file.ts';
import { BLANK_TICKET } from '../ticket-of.ts';
import { mainText } from './chapters.ts';
import type { SpecContent, SpecFile, SpecLayout } from './layout.ts';
import { LAYOUTS } from './layouts.ts';

export interface ReadSpec extends Omit<SpecContent, 'title' | 'criteria'> {
  /** With all of the spec's criteria. */
  ticket: Ticket;
}

/** Where its layout finds no criteria, a spec is read like any other ticket. */
export async function readSpec(layout: SpecLayout, name: string, files: readonly SpecFile[]): Promise<ReadSpec> {
  const text = mainText(files);
  try {
    checkLimit(
      'specCharacters',
      files.reduce((sum, file) => sum + file.text.length, 0),
    );
    const { title, criteria, ...rest } = await layout.read(files);
    checkLimit('specItems', criteria.length + rest.tasks.length);
    const written = criteria.filter((criterion) => !isBlank(criterion));
    const asks = written.filter((one) => !isPlaceholder(one)).map((one) => ({ ...one, origin: 'stated' as const }));
    if (asks.length === 0 && text.trim() && !layout.isTest)
      return { ...rest, ticket: { ...ticketFromFile(name, text), key: name } };
    const placeholders = written.flatMap((one, at) =>
      isPlaceholder(one) ? [{ position: at + 1, text: one.text }] : [],
    );
    const description = plainText(readMarkdown(splitFrontMatter(text).body));
    return { ...rest, ticket: { ...BLANK_TICKET, key: name, source: 'file', title, description, asks, placeholders } };
  } catch (error) {
    const unnamed = error instanceof InputError && !error.message.startsWith('Cannot read');
    throw unnamed ? new InputError(`Cannot read ${name}. ${error.message}`) : error;
  }
}

/** A ticket file of any kind. Its content tells whether it is a spec, since two layouts use the name `spec.md`. */
export async function readTicketFile(path: string, content: string): Promise<Ticket> {
  const file = { path, text: unixLines(content).replace(/^\uFEFF?\s*\n|^\uFEFF/, '') };
  const isDocument = /^\s*[^\s{]/.test(file.text) && !/\.json$/i.test(path);
  const layout = isDocument && LAYOUTS.find((one) => one.recognises(file));
  if (!layout) return ticketFromFile(path, content);
  const { ticket } = await readSpec(layout, oneLine(basename(path)), [file]);
  checkLimit('criteria', ticket.asks.length);
  return ticket;
}
