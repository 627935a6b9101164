import { applyAnswer } from '../../analysis/judge/apply-answer.ts';
import { groupCriteria } from '../../analysis/judge/criteria-groups.ts';
import { withModelVerdicts } from '../../analysis/judge/merge-verdicts.ts';
import { describeCriterion, promptAbout, type ReviewContext } from '../../analysis/judge/review-context.ts';
import { type VerdictAnswer, verdictAnswerSchema, verdictReplySchema } from '../../analysis/judge/verdict-prompt.ts';
import type { NoAnswer } from '../../domain/model.ts';
import type { Findings, Question, Verdict } from '../../domain/verdict.ts';
import type { ReadRelated } from './gather-change.ts';
import { BYTES_PER_TOKEN, MALFORMED, type ModelAccess, ModelSession, OVER_CAP } from './model-session.ts';
import { gatherContexts } from './review-contexts.ts';

/** Room for a model that reasons before it answers, and for each answer. */
const replyTokensFor = (criteria: number) => 4000 + 500 * criteria;
const LEAST_PROMPT_TOKENS = 4000;
const MOST_NAMES = 12;

export interface JudgeAccess extends ModelAccess {
  maxPromptTokens: number;
  readRelated: ReadRelated;
}

interface Answered {
  row: Verdict;
  context: ReviewContext;
  answer: VerdictAnswer | NoAnswer;
}

/** One request for those of the rows whose answers, with this context, are not in the cache. */
async function answersFor(rows: Verdict[], context: ReviewContext, session: ModelSession): Promise<Answered[]> {
  const whole = promptAbout(rows, context);
  const room = session.reserve(whole, replyTokensFor(rows.length));
  if (!room) return rows.map((row) => ({ row, context, answer: OVER_CAP }));
  const questionOf = (row: Verdict) => [whole.instructions, context.text, describeCriterion(row, context)];
  const known = await Promise.all(rows.map((row) => session.recall(questionOf(row), verdictAnswerSchema)));
  const open = rows.filter((_, index) => !known[index]);
  const reply = open.length > 0 ? await session.ask(promptAbout(open, context), room, verdictReplySchema) : MALFORMED;

  async function freshAnswer(row: Verdict): Promise<VerdictAnswer | NoAnswer> {
    if ('cause' in reply) return reply;
    const [answer, second] = reply.answer.answers.filter((each) => each?.criterion === row.number);
    if (!answer || second) return MALFORMED;
    await session.keep(questionOf(row), answer);
    return answer;
  }
  return Promise.all(
    rows.map(async (row, index) => ({ row, context, answer: known[index] ?? (await freshAnswer(row)) })),
  );
}

const needsOf = ({ answer }: Answered): string[] =>
  'cause' in answer ? [] : answer.need.map((name) => name.trim()).filter(Boolean);

/** Has a model review the default engine's findings. `degraded` says that a failure kept it from some. */
export async function askModelForVerdicts(
  question: Pick<Question, 'tickets' | 'change'>,
  findings: Findings,
  access: JudgeAccess,
): Promise<{ findings: Findings; degraded: boolean }> {
  const session = new ModelSession(access);
  const groups = groupCriteria(question.tickets, findings);
  // Under a low cap each request shrinks, so that all fit and one can be followed up.
  const share =
    access.maxTokens / (groups.length + 1) - replyTokensFor(Math.max(0, ...groups.map(({ rows }) => rows.length)));
  const bytes = BYTES_PER_TOKEN * Math.min(access.maxPromptTokens, Math.max(share, LEAST_PROMPT_TOKENS));

  const first = await gatherContexts(
    groups.map((group) => ({ group, names: [] })),
    question.change,
    access.readRelated,
    bytes,
  );
  const readable = first.contexts.filter(({ shown }) => shown.files().length > 0);
  const rounds = await Promise.all(readable.map((context) => answersFor(context.rows, context, session)));

  const wanting = rounds
    .map((round) => round.filter((each) => needsOf(each).length > 0))
    .filter((round) => round.length > 0);
  const requests = wanting.flatMap((round) => {
    const names = [...new Set(round.flatMap(needsOf))].slice(0, MOST_NAMES);
    return round[0] ? { group: round[0].context, names } : [];
  });
  const second = await gatherContexts(requests, first.change, access.readRelated, bytes);
  const followUps = await Promise.all(
    second.contexts.map((context, index) => answersFor(wanting[index]?.map(({ row }) => row) ?? [], context, session)),
  );

  const outcomes = new Map<Verdict, Verdict | NoAnswer>();
  for (const { row, context, answer } of [...rounds, ...followUps].flat())
    outcomes.set(row, 'cause' in answer ? answer : applyAnswer(row, answer, context));
  return {
    findings: { ...withModelVerdicts(findings, outcomes), model_usage: session.usage },
    degraded: second.change.degraded || [...outcomes.values()].some((outcome) => 'cause' in outcome && outcome.failure),
  };
}
