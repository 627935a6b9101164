import { proposalFrom, rewriteAnswerSchema, rewriteRequests } from '../../analysis/judge/rewrites.ts';
import type { Ticket, TicketGrade } from '../../domain/ticket.ts';
import { type ModelAccess, ModelSession } from './model-session.ts';

const MAX_TOKENS = 20_000;

/** Recommendations that reword a ticket's weak criteria. Where the model fails, one says so. */
export async function askModelForRewrites(
  ticket: Ticket,
  grade: TicketGrade,
  access: Omit<ModelAccess, 'maxTokens'>,
): Promise<{ rewrites: string[]; degraded: boolean }> {
  const session = new ModelSession({ ...access, maxTokens: MAX_TOKENS });
  const proposals = new Set<string>();
  let degraded = false;
  for (const { criterion, prompt } of rewriteRequests(ticket, grade)) {
    const outcome = await session.ask(prompt, rewriteAnswerSchema);
    if ('cause' in outcome) {
      proposals.add(`The model proposed no rewrite for some criteria: ${outcome.cause}.`);
      degraded ||= outcome.failure;
      continue;
    }
    const proposal = proposalFrom(outcome.answer.rewrites, criterion, ticket.title);
    if (proposal) proposals.add(proposal);
  }
  return { rewrites: [...proposals], degraded };
}
