import { applyAnswer } from '../analysis/judge/apply-answer.ts';
import { groupCriteria, isOpenToModel } from '../analysis/judge/criteria-groups.ts';
import { withModelVerdicts } from '../analysis/judge/merge-verdicts.ts';
import { promptAbout, type ReviewContext } from '../analysis/judge/review-context.ts';
import type { VerdictAnswer } from '../analysis/judge/verdict-prompt.ts';
import { summarise } from '../analysis/summarise.ts';
import { InputError } from '../domain/errors.ts';
import { hashOf } from '../domain/hash.ts';
import type { NoAnswer } from '../domain/model.ts';
import type { Verification } from '../domain/record.ts';
import { ownTextOf } from '../domain/spec.ts';
import type { SymbolSource } from '../domain/symbol.ts';
import type { Verdict } from '../domain/verdict.ts';
import { gatherChange } from './gather/gather-change.ts';
import { gatherContexts } from './gather/review-contexts.ts';
import { exclusionsOf, type LocalRequest } from './verify-local.ts';

/** Agents' hosts cut a tool's result at about 25,000 tokens. */
const REVIEW_BYTES = 60_000;
const LEAST_BYTES = 15_000;

type Result = Verification['verification_result'];

/** What a coding agent is shown, so that its own model can stand in for the judge. */
export interface AgentReview {
  /** Changes with anything that is shown. */
  id: string;
  contexts: ReviewContext[];
}

const isUnsettled = (row: Verdict) => isOpenToModel(row) && (row.status === 'manual' || row.strength === 'matched');

/** The judge's evidence for the rows that are only matched or `manual`. `names` are further symbols or files to show. */
export async function gatherAgentReview(
  symbols: SymbolSource,
  request: LocalRequest,
  result: Result,
  names: string[],
): Promise<AgentReview> {
  const { tickets, repository, range } = request;
  const groups = groupCriteria(tickets, result, isUnsettled);
  const options = { symbols, exclude: [...exclusionsOf(request), ...ownTextOf(tickets)] };
  const { change, readRelated } = await gatherChange(repository, range, options);
  const bytes = Math.max(REVIEW_BYTES / groups.length, LEAST_BYTES);
  const { contexts } = await gatherContexts(
    groups.map((group) => ({ group, names })),
    change,
    readRelated,
    bytes,
  );
  return { id: hashOf(contexts.map((context) => promptAbout(context.rows, context))).slice(0, 16), contexts };
}

export function describeReview({ id, contexts }: AgentReview) {
  const prompts = contexts.map((context) => promptAbout(context.rows, context));
  return {
    review_id: id,
    criteria: contexts.flatMap(({ rows }) => rows.map(({ number }) => number)),
    instructions: prompts[0]?.instructions ?? 'No criterion needs a review.',
    material: prompts.map(({ material }) => material),
  };
}

/** The result with the agent's answers, under the judge's own guards. Nothing stores it, so no gate can see it. */
export function withAgentAnswers(result: Result, { contexts }: AgentReview, answers: readonly VerdictAnswer[]) {
  const outcomes = new Map<Verdict, Verdict | NoAnswer>();
  for (const answer of answers) {
    const context = contexts.find(({ rows }) => rows.some(({ number }) => number === answer.criterion));
    const row = context?.rows.find(({ number }) => number === answer.criterion);
    if (!context || !row || outcomes.has(row))
      throw new InputError(
        `Criterion ${answer.criterion} is not in the review, or is answered twice. Answer each of review.criteria once.`,
      );
    outcomes.set(row, applyAnswer(row, answer, context));
  }
  const judged = withModelVerdicts(result, outcomes);
  return {
    verification_result: { ...result, ...summarise(judged.tickets, judged, result.unread, null) },
    rejected: [...outcomes].flatMap(([{ number }, outcome]) =>
      'cause' in outcome ? { criterion: number, cause: outcome.cause } : [],
    ),
  };
}
