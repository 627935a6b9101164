import { proposalFrom, rewriteAnswerSchema, rewriteRequests } from '../../analysis/judge/rewrites.ts';
import type { Prompt } from '../../domain/model.ts';
import type { Ticket, TicketGrade } from '../../domain/ticket.ts';
import { type ModelAccess, ModelSession, OVER_CAP } from './model-session.ts';

const MAX_TOKENS = 25_000;
/** Room for a model that reasons before it answers. */
const REPLY_TOKENS = 4000;

async function answerTo(prompt: Prompt, session: ModelSession) {
  const room = session.reserve(prompt, REPLY_TOKENS);
  if (!room) return OVER_CAP;
  const known = await session.recall(prompt, rewriteAnswerSchema);
  if (known) return { answer: known };
  const outcome = await session.ask(prompt, room, rewriteAnswerSchema);
  if ('answer' in outcome) await session.keep(prompt, outcome.answer);
  return outcome;
}

/** Recommendations that reword a ticket's weak criteria. Where the model fails, one says so. */
export async function askModelForRewrites(
  ticket: Ticket,
  grade: TicketGrade,
  access: Omit<ModelAccess, 'maxTokens'>,
): Promise<{ rewrites: string[]; degraded: boolean }> {
  const session = new ModelSession({ ...access, maxTokens: MAX_TOKENS });
  const requests = rewriteRequests(ticket, grade);
  const outcomes = await Promise.all(
    requests.map(async ({ criterion, prompt }) => ({ criterion, ...(await answerTo(prompt, session)) })),
  );
  const proposals = outcomes.flatMap((outcome) =>
    'cause' in outcome
      ? `The model proposed no rewrite for some criteria: ${outcome.cause}.`
      : (proposalFrom(outcome.answer.rewrites, outcome.criterion, ticket.title) ?? []),
  );
  return {
    rewrites: [...new Set(proposals)],
    degraded: outcomes.some((outcome) => 'cause' in outcome && outcome.failure),
  };
}
