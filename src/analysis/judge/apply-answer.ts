import type { NoAnswer } from '../../domain/model.ts';
import { isBinding } from '../../domain/ticket.ts';
import type { Evidence, Status, Verdict } from '../../domain/verdict.ts';
import { kindOf } from '../criterion/kind.ts';
import { sentenceOf } from './plain-text.ts';
import { citationsFromQuotes } from './quotes.ts';
import type { ShownCode } from './shown-code.ts';
import type { VerdictAnswer } from './verdict-prompt.ts';

/** Fixed, since no model's accuracy was measured and a model's own estimate is not calibrated. */
const MODEL_CONFIDENCE = 0.7;
const LONGEST_REASON = 240;

const UNFOUNDED: NoAnswer = { cause: 'it did not quote changed lines', failure: false };

/** Kinds of criteria that need lines in the change, and kinds that a change may meet by leaving things alone. */
const NEEDS_LINES = new Set(['behaviour', 'tests', 'docs', 'removal']);
const NEEDS_NONE = new Set(['prohibition', 'unchanged']);

/** Code cannot tell CI, reviews or a sign-off, and a rule that rests on an absence has no lines to show. */
export function isOpenToModel({ text, status, basis, evidence }: Verdict): boolean {
  const kind = kindOf(text);
  if (status === 'unchecked' || !(NEEDS_LINES.has(kind) || NEEDS_NONE.has(kind))) return false;
  if (basis !== 'rule') return basis === 'match';
  return status === 'missing' || evidence.length > 0;
}

function fromModel(verdict: Verdict, status: Status, reason: string, evidence: Evidence[]): Verdict {
  const confidence = status === verdict.status ? Math.max(verdict.confidence, MODEL_CONFIDENCE) : MODEL_CONFIDENCE;
  return { ...verdict, status, basis: 'model', reason, confidence, evidence };
}

/** No quote can back "nothing is there", so the model's word alone never turns evidence into an accusation. */
function foundNothing(verdict: Verdict, reason: string, { whole }: ShownCode): Verdict {
  if (NEEDS_NONE.has(kindOf(verdict.text))) return verdict;
  if (verdict.status === 'evidenced')
    return fromModel(verdict, 'manual', `These lines match, but the model doubts them: ${reason}`, verdict.evidence);
  if (verdict.status === 'manual' && whole && isBinding(verdict.origin))
    return fromModel(verdict, 'missing', reason, verdict.evidence);
  return verdict;
}

/** The verdict that stands once the answer has passed the checks on its quotes. */
export function applyAnswer(verdict: Verdict, answer: VerdictAnswer, shown: ShownCode): Verdict | NoAnswer {
  if (answer.status === 'unclear') return verdict;
  const citations = citationsFromQuotes(answer.quotes, shown.passages, verdict.text);
  if (!citations) return UNFOUNDED;
  const reason = sentenceOf(answer.reason, LONGEST_REASON);
  if (answer.status === 'missing') return foundNothing(verdict, reason, shown);
  if (citations.length === 0) return UNFOUNDED;
  const status = answer.status === 'contradicted' && !isBinding(verdict.origin) ? 'manual' : answer.status;
  const keepsTests = status === verdict.status && !citations.some(({ role }) => role === 'test');
  const tests = keepsTests ? verdict.evidence.filter(({ role }) => role === 'test') : [];
  return fromModel(verdict, status, reason, [...citations, ...tests]);
}
