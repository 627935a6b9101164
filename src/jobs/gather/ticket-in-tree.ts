import { pullFilesIn } from '../../adapters/git/pull-files.ts';
import { InputError } from '../../domain/errors.ts';
import { literalGlob } from '../../domain/spec.ts';
import type { Ticket } from '../../domain/ticket.ts';
import { readTicketFile } from '../../tickets/read.ts';
import { placeAmong } from '../../tickets/specs/catalogue.ts';
import { LAYOUTS } from '../../tickets/specs/layouts.ts';
import type { LocalChange } from './local-tickets.ts';

async function criteriaAtBase(path: string, { repository, range }: LocalChange): Promise<string[]> {
  const [file] = await pullFilesIn((use) => use(repository), range, []).read([path], 'base');
  try {
    const asks = file ? (await readTicketFile(path, file.lines.join('\n'))).asks : [];
    return asks.filter(({ origin }) => origin === 'stated').map(({ text }) => text);
  } catch (error) {
    if (error instanceof InputError) return [];
    throw error;
  }
}

/**
 * A ticket that was named by its file, where that lies inside the repository. The change can edit it, so it gets the
 * criteria that it had at the base. It is no evidence for itself, and nor is the rest of its spec's folder.
 */
export async function ticketInTree(
  ticket: Ticket,
  path: string,
  change: LocalChange,
): Promise<{ tickets: Ticket[]; ownText: string[] }> {
  return {
    tickets: [{ ...ticket, criteriaAtBase: await criteriaAtBase(path, change) }],
    ownText: [literalGlob(placeAmong(LAYOUTS, path)?.root ?? path)],
  };
}
