import * as z from 'zod';
import { readSource } from '../../../adapters/workspace/read-source.ts';
import type { Workspace } from '../../../adapters/workspace/workspace.ts';
import { decodeText } from '../../../domain/decode-text.ts';
import { InputError } from '../../../domain/errors.ts';
import type { Ticket } from '../../../domain/ticket.ts';
import { readTicketFile } from '../../../tickets/read.ts';

export const ticketSchema = z.object({
  ticket: z.string().optional().describe("A key such as SHOP-142, AB#123 or OWNER/REPO#N, or a spec's name."),
  ticket_text: z.string().optional().describe("The ticket itself: Markdown, plain text or an issue's JSON."),
  ticket_file: z.string().optional().describe('The path of a ticket within the repository.'),
});

/** The ticket that came as text or a file, if any. A client may be on another machine, so only the repository is read. */
export async function givenTicket(
  { ticket, ticket_text, ticket_file }: z.infer<typeof ticketSchema>,
  workspace: Workspace,
): Promise<{ ticket: Ticket; path?: string } | null> {
  if ([ticket, ticket_text, ticket_file].filter(Boolean).length > 1)
    throw new InputError('Name one ticket. Set at most one of ticket, ticket_text and ticket_file.');
  if (ticket_text) return { ticket: await readTicketFile('ticket', ticket_text) };
  if (!ticket_file) return null;
  const { path, bytes } = await readSource(workspace, ticket_file);
  return { ticket: await readTicketFile(path, decodeText(bytes, path)), path };
}
