import type { McpServer } from '@modelcontextprotocol/server';
import * as z from 'zod';
import { resolveRange } from '../../../adapters/git/local.ts';
import { readSource } from '../../../adapters/workspace/read-source.ts';
import type { Workspace } from '../../../adapters/workspace/workspace.ts';
import { decodeText } from '../../../domain/decode-text.ts';
import { InputError } from '../../../domain/errors.ts';
import type { Ticket } from '../../../domain/ticket.ts';
import { readLocalRules, verifyLocal } from '../../../jobs/verify-local.ts';
import { ticketFromFile } from '../../../tickets/read.ts';
import { withHead } from '../with-head.ts';
import { answer, exclude, head, READ_ONLY, repositoryId, type ToolContext } from './tool.ts';

const ticketSchema = z.object({
  ticket: z.string().optional().describe('A Jira key, or OWNER/REPO#N for a GitHub issue.'),
  ticket_text: z.string().optional().describe("The ticket itself: Markdown, plain text or an issue's JSON."),
  ticket_file: z.string().optional().describe('The path of a ticket within the repository.'),
});

const criterion = z.looseObject({
  number: z.int(),
  text: z.string(),
  status: z.string().describe('evidenced, partial, missing, contradicted, manual (needs a person) or unchecked.'),
  reason: z.string(),
  evidence: z.array(z.looseObject({ path: z.string(), symbol: z.string().nullable() })),
});

const outputSchema = z.looseObject({
  commit_sha: z.string().describe('For uncommitted work, the id of a temporary commit that holds it.'),
  base_sha: z.string().describe('The merge base.'),
  uncommitted: z.boolean(),
  verification_result: z.looseObject({
    compliance_score: z.number().nullable().describe('From 0 to 100. Null when no criterion counts.'),
    tickets: z.array(z.looseObject({ key: z.string(), criteria: z.array(criterion) })),
  }),
});

/** A client may be on another machine, so a ticket file is read only from within the repository. */
async function ticketOf(
  { ticket, ticket_text, ticket_file }: z.infer<typeof ticketSchema>,
  workspace: Workspace,
  { readTicket }: ToolContext,
): Promise<Ticket> {
  if ([ticket, ticket_text, ticket_file].filter(Boolean).length !== 1)
    throw new InputError('Name one ticket. Set exactly one of ticket, ticket_text and ticket_file.');
  if (ticket) return readTicket(ticket);
  if (!ticket_file) return ticketFromFile('ticket', ticket_text ?? '');
  const { path, bytes } = await readSource(workspace, ticket_file);
  return ticketFromFile(path, decodeText(bytes, path));
}

export function verifyChange(server: McpServer, context: ToolContext): void {
  const { workspaces, analyser } = context;
  const inputSchema = ticketSchema.extend({
    repository_id: repositoryId(workspaces),
    base: z.string().optional().describe('A branch, tag or commit. Default: the default branch.'),
    head,
    exclude,
    force: z.boolean().optional().describe('Ignore a stored result.'),
  });
  const description =
    "Holds a change against a ticket's acceptance criteria, and gives each a status, a reason and the changed symbols that are its evidence. Call it before you open a pull request, with one of ticket, ticket_text and ticket_file. By default the change is this branch's commits and its uncommitted work. It runs no code, so evidence is not proof. Lines count from 1.";
  const annotations = { ...READ_ONLY, openWorldHint: true };
  server.registerTool('verify_change', { description, inputSchema, outputSchema, annotations }, (input) =>
    answer(analyser.log, async () => {
      const workspace = workspaces.get(input.repository_id);
      const ticket = await ticketOf(input, workspace, context);
      return withHead(workspace.repository(), input.head, async ({ repository, head, uncommitted }) => {
        const range = await resolveRange(repository, { head, base: input.base || undefined });
        const rules = await readLocalRules(repository);
        const request = { ticket, repository, range, rules, exclude: input.exclude, force: input.force };
        return { ...(await verifyLocal(analyser, request)), uncommitted };
      });
    }),
  );
}
