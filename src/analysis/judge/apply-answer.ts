import type { NoAnswer } from '../../domain/model.ts';
import { isBinding } from '../../domain/ticket.ts';
import type { Evidence, Status, Verdict } from '../../domain/verdict.ts';
import { kindOf } from '../criterion/kind.ts';
import { asksFor } from './choose-code.ts';
import { blocksAround } from './excerpts.ts';
import { sentenceOf } from './plain-text.ts';
import { findQuotes, type QuotedLines } from './quotes.ts';
import { isDoubted, type ReviewContext } from './review-context.ts';
import type { VerdictAnswer } from './verdict-prompt.ts';

/** Fixed, since it depends on the model, and a model's own estimate is not calibrated. */
const MODEL_CONFIDENCE = 0.7;
const LONGEST_REASON = 240;
const MOST_CITATIONS = 3;
const DECORATOR = /^\s*(?:@|#?\[)/;

const INVENTED: NoAnswer = { cause: 'it quoted code that it was not shown', failure: false };
const UNQUOTED: NoAnswer = { cause: 'it quoted no line that could back its answer', failure: false };
const UNANSWERED_DOUBT: NoAnswer = { cause: "it quoted no code that answers a check's doubt", failure: false };

/** A change may meet such a criterion by leaving things alone. */
const needsNoLines = ({ text }: Verdict) => ['prohibition', 'unchanged'].includes(kindOf(text));

function fromModel(verdict: Verdict, status: Status, reason: string, evidence: Evidence[]): Verdict {
  const confidence = status === verdict.status ? Math.max(verdict.confidence, MODEL_CONFIDENCE) : MODEL_CONFIDENCE;
  const tested = status === 'evidenced' && verdict.tested;
  const strength = status !== 'evidenced' ? null : tested ? 'tested' : 'judged';
  return { ...verdict, status, basis: 'model', reason, confidence, evidence, strength, tested };
}

/** No quote can back "nothing is there", so the model's word alone never turns evidence into an accusation. */
function withoutQuotes(verdict: Verdict, { status }: VerdictAnswer, reason: string, { whole }: ReviewContext): Verdict {
  if (verdict.flaw || (needsNoLines(verdict) && verdict.evidence.length === 0)) return verdict;
  if (verdict.status === 'evidenced' && (status === 'missing' || verdict.strength === 'matched'))
    return fromModel(verdict, 'manual', `These lines match, but the model doubts them: ${reason}`, verdict.evidence);
  const isAbsent = status === 'missing' && whole && !needsNoLines(verdict);
  if (verdict.status === 'manual' && isAbsent && isBinding(verdict.origin))
    return fromModel(verdict, 'missing', reason, verdict.evidence);
  return verdict;
}

/** The doubted line cannot vouch for itself, and code that nothing reaches is not shown reached by its own body. */
function answersDoubt({ evidence }: QuotedLines, { flaw }: Verdict, { files }: ReviewContext): boolean {
  if (!flaw) return true;
  const { path, side, role, start_line: start, end_line: end } = evidence;
  if (side === 'base' || role === 'docs' || (role === 'test' && flaw.kind !== 'hollow-test')) return false;
  if (path !== flaw.path || !start || !end) return true;
  const head = files.get(path)?.head ?? null;
  const symbol =
    flaw.kind === 'unwired' && blocksAround(head, flaw.line).findLast((block) => block.symbol?.line === flaw.line);
  const doubted =
    symbol && !DECORATOR.test(head?.lines[start - 1] ?? '') ? symbol : { start: flaw.line, end: flaw.line };
  return end < doubted.start || start > doubted.end;
}

function asEvidenced(
  verdict: Verdict,
  quotes: QuotedLines[],
  reason: string,
  context: ReviewContext,
): Verdict | NoAnswer {
  const hasCode = [...context.files.values()].some(({ symbols }) => symbols.some(({ role }) => role === 'code'));
  const counts = ({ evidence: { role } }: QuotedLines) =>
    (role !== 'test' && role !== 'docs') || !hasCode || asksFor(role, verdict);
  const first = quotes.find((quote) => quote.changed && counts(quote));
  if (!first) return needsNoLines(verdict) ? verdict : UNQUOTED;
  // A citation is a changed line, which a reviewer finds in the diff.
  const cited = [...new Set([first, ...quotes.filter(({ changed }) => changed)])].map(({ evidence }) => evidence);
  const keepsTests = verdict.status === 'evidenced' && !cited.some(({ role }) => role === 'test');
  const tests = keepsTests ? verdict.evidence.filter(({ role }) => role === 'test') : [];
  return { ...fromModel(verdict, 'evidenced', reason, [...cited.slice(0, MOST_CITATIONS), ...tests]), flaw: null };
}

function asFlawed(verdict: Verdict, status: Status, quotes: QuotedLines[], reason: string): Verdict | NoAnswer {
  const cited = quotes.map(({ evidence }) => evidence).slice(0, MOST_CITATIONS);
  if (cited.length === 0) return UNQUOTED;
  const at = cited.find(({ side }) => side === 'head');
  const flaw = verdict.flaw ?? (at?.start_line ? { kind: 'logic' as const, path: at.path, line: at.start_line } : null);
  // Only what a team wrote down as a criterion is held against a change.
  return { ...fromModel(verdict, isBinding(verdict.origin) ? status : 'manual', reason, cited), flaw };
}

/** The verdict that stands once a model's answer has passed the checks on its quotes. */
export function applyAnswer(verdict: Verdict, answer: VerdictAnswer, context: ReviewContext): Verdict | NoAnswer {
  const [quotes, rebuttal] = [answer.quotes, answer.rebuttal].map((each) => findQuotes(each, context.shown, verdict));
  if (!quotes || !rebuttal) return INVENTED;
  const reason = sentenceOf(answer.reason, LONGEST_REASON);
  if (answer.status === 'missing' || answer.status === 'unclear')
    return withoutQuotes(verdict, answer, reason, context);
  if (answer.status !== 'evidenced') return asFlawed(verdict, answer.status, quotes, reason);
  if (isDoubted(verdict) && !rebuttal.some((quote) => answersDoubt(quote, verdict, context))) return UNANSWERED_DOUBT;
  return asEvidenced(verdict, quotes, reason, context);
}
