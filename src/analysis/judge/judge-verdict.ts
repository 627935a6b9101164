import { isBinding } from '../../domain/ticket.ts';
import type { Evidence, Status, Verdict } from '../../domain/verdict.ts';
import { kindOf } from '../criterion/kind.ts';
import type { Consultation, Setback } from './consultation.ts';
import { sentenceOf } from './plain-text.ts';
import { citationsOf } from './quotes.ts';
import { type Opinion, opinionSchema, verdictPrompt } from './verdict-prompt.ts';
import type { View, Viewer } from './view.ts';

/** Fixed, since no model's accuracy was measured and a model's own estimate is not calibrated. */
const MODEL_CONFIDENCE = 0.7;
const LONGEST_REASON = 240;

const UNFOUNDED: Setback = { cause: 'it did not quote changed lines', failure: false };

/** Kinds of criteria that need lines in the change, and kinds that a change may meet by leaving things alone. */
const NEEDS_LINES = new Set(['behaviour', 'tests', 'docs', 'removal']);
const NEEDS_NONE = new Set(['prohibition', 'unchanged']);

/** Code cannot tell CI, reviews or a sign-off, and a rule that rests on an absence has no lines to show. */
function isOpenToModel({ text, status, basis, evidence }: Verdict): boolean {
  const kind = kindOf(text);
  if (status === 'unchecked' || !(NEEDS_LINES.has(kind) || NEEDS_NONE.has(kind))) return false;
  if (basis !== 'rule') return basis === 'match';
  return status === 'missing' || evidence.length > 0;
}

function ruled(verdict: Verdict, status: Status, reason: string, evidence: Evidence[]): Verdict {
  const confidence = status === verdict.status ? Math.max(verdict.confidence, MODEL_CONFIDENCE) : MODEL_CONFIDENCE;
  return { ...verdict, status, basis: 'model', reason, confidence, evidence };
}

/** No quote can back "nothing is there", so the model's word alone never turns evidence into an accusation. */
function foundNothing(verdict: Verdict, reason: string, { whole }: View): Verdict {
  if (NEEDS_NONE.has(kindOf(verdict.text))) return verdict;
  if (verdict.status === 'evidenced')
    return ruled(verdict, 'manual', `These lines match, but the model doubts them: ${reason}`, verdict.evidence);
  if (verdict.status === 'manual' && whole && isBinding(verdict.origin))
    return ruled(verdict, 'missing', reason, verdict.evidence);
  return verdict;
}

function weigh(verdict: Verdict, opinion: Opinion, view: View): Verdict | Setback {
  if (opinion.status === 'unclear') return verdict;
  const citations = citationsOf(opinion.quotes, view.passages, verdict.text);
  if (!citations) return UNFOUNDED;
  const reason = sentenceOf(opinion.reason, LONGEST_REASON);
  if (opinion.status === 'missing') return foundNothing(verdict, reason, view);
  if (citations.length === 0) return UNFOUNDED;
  const status = opinion.status === 'contradicted' && !isBinding(verdict.origin) ? 'manual' : opinion.status;
  const keepsTests = status === verdict.status && !citations.some(({ role }) => role === 'test');
  const tests = keepsTests ? verdict.evidence.filter(({ role }) => role === 'test') : [];
  return ruled(verdict, status, reason, [...citations, ...tests]);
}

/** The verdict after the model has seen its evidence and, where that falls short, the whole change. */
export async function judgeVerdict(
  verdict: Verdict,
  viewer: Viewer,
  consultation: Consultation,
): Promise<Verdict | Setback> {
  if (!isOpenToModel(verdict)) return verdict;
  const ask = (view: View) => consultation.ask(verdictPrompt(verdict.text, view), opinionSchema);

  if (verdict.status !== 'missing' && verdict.status !== 'manual') {
    const view = viewer.evidence(verdict);
    // An asset's name is evidence that no model can read.
    if (view.passages.length === 0) return verdict;
    const first = await ask(view);
    if ('cause' in first) return first;
    const wantsMore = first.answer.status === 'missing' || first.answer.status === 'partial';
    if (view.whole || !wantsMore) return weigh(verdict, first.answer, view);
  }
  const view = viewer.outline(verdict);
  if (view.passages.length === 0) return verdict;
  const second = await ask(view);
  return 'cause' in second ? second : weigh(verdict, second.answer, view);
}
