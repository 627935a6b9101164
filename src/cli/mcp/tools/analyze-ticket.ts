import type { McpServer } from '@modelcontextprotocol/server';
import * as z from 'zod';
import { resolveRange } from '../../../adapters/git/local.ts';
import { withHead } from '../../../adapters/git/with-head.ts';
import { InputError } from '../../../domain/errors.ts';
import { readLocalRules } from '../../../jobs/gather/local-rules.ts';
import { analyseTicket } from '../../../jobs/ticket/analyse-ticket.ts';
import { givenTicket, ticketSchema } from './ticket-input.ts';
import { answer, READ_ONLY, repositoryId, type ToolContext } from './tool.ts';

const outputSchema = z.looseObject({
  ticket_key: z.string(),
  analysis_result: z.looseObject({
    quality_score: z.number().describe('From 0 to 100.'),
    criteria: z.array(z.looseObject({ number: z.int(), text: z.string() })),
    issues: z.array(z.looseObject({ rule: z.string(), criterion: z.int().nullable(), message: z.string() })),
    recommendations: z.array(z.string()).describe('A repair for each issue, in the same order.'),
  }),
});

const description =
  "Lists a ticket's acceptance criteria, and grades them: what is vague, compound, contradictory or missing, each with a repair. Call it before you start on a ticket, or after you write a spec. With no ticket named, it takes the one that the branch links.";

export function analyzeTicket(server: McpServer, { workspaces, analyser, findTickets }: ToolContext): void {
  const inputSchema = ticketSchema.extend({ repository_id: repositoryId(workspaces) });
  const annotations = { ...READ_ONLY, openWorldHint: true };
  server.registerTool('analyze_ticket', { description, inputSchema, outputSchema, annotations }, (input) =>
    answer(analyser.log, async () => {
      const workspace = workspaces.get(input.repository_id);
      const given = await givenTicket(input, workspace);
      if (given) return analyseTicket(analyser, given.ticket, { force: false, fromFile: true });
      const tickets = await withHead(workspace.repository(), undefined, async ({ repository, head }) => {
        const [range, rules] = await Promise.all([resolveRange(repository, { head }), readLocalRules(repository)]);
        return findTickets(input.ticket || undefined, { repository, range, rules });
      });
      const [ticket, other] = tickets;
      if (!ticket || other) {
        throw new InputError(`The branch links ${tickets.map(({ key }) => key).join(', ')}. Name one in ticket.`);
      }
      const asks = ticket.spec ? (ticket.spec.toGrade ?? [...ticket.asks, ...ticket.spec.remaining]) : ticket.asks;
      return analyseTicket(analyser, { ...ticket, asks }, { force: false, fromFile: Boolean(ticket.spec) });
    }),
  );
}
