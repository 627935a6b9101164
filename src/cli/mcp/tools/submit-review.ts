import type { McpServer } from '@modelcontextprotocol/server';
import * as z from 'zod';
import { verdictAnswerSchema } from '../../../analysis/judge/verdict-prompt.ts';
import { InputError } from '../../../domain/errors.ts';
import { gatherAgentReview, withAgentAnswers } from '../../../jobs/agent-review.ts';
import { answer, READ_ONLY, type ToolContext } from './tool.ts';
import { changeSchemaFor, verificationSchema, withVerifiedChange } from './verified-change.ts';

const outputSchema = verificationSchema.extend({
  rejected: z.array(z.object({ criterion: z.int(), cause: z.string() })).describe('Answers that did not count.'),
});

export function submitReview(server: McpServer, context: ToolContext): void {
  const { workspaces, analyser } = context;
  const inputSchema = changeSchemaFor(workspaces).extend({
    review_id: z.string().describe("From verify_change's review."),
    answers: z.array(verdictAnswerSchema).describe("As the review's instructions describe them."),
  });
  const description =
    "Takes your answers to the review that verify_change returned, checks each quote against the code that you were shown, and gives the verdicts that then stand. Pass the same ticket, base, head, exclude and show as before. The result is advice for you alone: it is not stored, and never reaches a pull request's check.";
  const annotations = { ...READ_ONLY, openWorldHint: true };
  server.registerTool('submit_review', { description, inputSchema, outputSchema, annotations }, (input) =>
    answer(analyser.log, () =>
      withVerifiedChange(input, context, async ({ verification_result: result }, request) => {
        const review = await gatherAgentReview(analyser.symbols, request, result, input.show ?? []);
        if (review.id !== input.review_id)
          throw new InputError(
            'The code, the ticket or the arguments have changed since that review. Call verify_change again.',
          );
        return withAgentAnswers(result, review, input.answers);
      }),
    ),
  );
}
