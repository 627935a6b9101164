import { applyAnswer, isOpenToModel } from '../../analysis/judge/apply-answer.ts';
import { withModelVerdicts } from '../../analysis/judge/merge-verdicts.ts';
import { CodeChooser, type ShownCode } from '../../analysis/judge/shown-code.ts';
import { verdictAnswerSchema, verdictPrompt } from '../../analysis/judge/verdict-prompt.ts';
import { rowsOf } from '../../analysis/score.ts';
import type { Change } from '../../domain/change.ts';
import type { NoAnswer } from '../../domain/model.ts';
import { isBinding } from '../../domain/ticket.ts';
import type { Findings, Verdict } from '../../domain/verdict.ts';
import { type ModelAccess, ModelSession } from './model-session.ts';

/** The verdict after the model has seen its evidence and, where that falls short, the whole change. */
async function askAbout(verdict: Verdict, chooser: CodeChooser, session: ModelSession): Promise<Verdict | NoAnswer> {
  const ask = (shown: ShownCode) => session.ask(verdictPrompt(verdict.text, shown), verdictAnswerSchema);

  if (verdict.status !== 'missing' && verdict.status !== 'manual') {
    const shown = chooser.evidence(verdict);
    // An asset's name is evidence that no model can read.
    if (shown.passages.length === 0) return verdict;
    const first = await ask(shown);
    if ('cause' in first) return first;
    const wantsMore = first.answer.status === 'missing' || first.answer.status === 'partial';
    if (shown.whole || !wantsMore) return applyAnswer(verdict, first.answer, shown);
  }
  const shown = chooser.outline(verdict);
  if (shown.passages.length === 0) return verdict;
  const second = await ask(shown);
  return 'cause' in second ? second : applyAnswer(verdict, second.answer, shown);
}

/** Has a model review the default engine's findings. `degraded` says that a failure kept it from some. */
export async function askModelForVerdicts(
  change: Change,
  findings: Findings,
  access: ModelAccess,
): Promise<{ findings: Findings; degraded: boolean }> {
  const chooser = new CodeChooser(change);
  const session = new ModelSession(access);
  const judged = new Map<Verdict, Verdict>();
  const unanswered = new Map<Verdict, NoAnswer>();
  // The criteria that count in the score have the first claim on the tokens.
  const rows = rowsOf(findings).sort((a, b) => Number(isBinding(b.origin)) - Number(isBinding(a.origin)));
  for (const row of rows.filter(isOpenToModel)) {
    const outcome = await askAbout(row, chooser, session);
    if ('cause' in outcome) unanswered.set(row, outcome);
    else if (outcome !== row) judged.set(row, outcome);
  }
  return {
    findings: withModelVerdicts(findings, judged, unanswered),
    degraded: [...unanswered.values()].some(({ failure }) => failure),
  };
}
