import { gradeTicket } from '../../analysis/grade/grade.ts';
import { hashOf } from '../../domain/hash.ts';
import type { Model } from '../../domain/model.ts';
import type { Analysis, AnalysisRecord } from '../../domain/record.ts';
import { parseReference } from '../../domain/reference.ts';
import type { Settings } from '../../domain/settings/operator.ts';
import type { Ticket } from '../../domain/ticket.ts';
import { keys } from '../../state/keys.ts';
import type { State } from '../../state/state.ts';
import { answerCache } from '../answer-cache.ts';
import { contentOf } from '../ticket-content.ts';

export interface TicketGrader {
  state: State;
  settings: Settings;
  model: Model | null;
}

interface AnalyseOptions {
  force: boolean;
  /** A file's grade never takes the place of the real ticket's. */
  fromFile?: boolean;
  /** Runs only when the grade cannot be reused. */
  beforeWork?(): Promise<void>;
}

export function analyseTicket(
  { state, settings, model }: TicketGrader,
  ticket: Ticket,
  { force, fromFile, beforeWork }: AnalyseOptions,
): Promise<AnalysisRecord> {
  const contentHash = hashOf(contentOf(ticket), settings.state_management.hash_algorithm);
  return state.results.reuseOrCompute<Analysis>({
    key: fromFile ? keys.localResult(hashOf(ticket.key)) : keys.ticketResult(ticket.key),
    inputs: [contentHash, settings.model],
    force,
    compute: async () => {
      await beforeWork?.();
      const grade = gradeTicket(ticket);
      let proposed = { rewrites: [] as string[], degraded: false };
      if (model) {
        const { askModelForRewrites } = await import('../gather/model-rewrites.ts');
        const cache = answerCache(state, parseReference(ticket.key)?.repository ?? ticket.source);
        proposed = await askModelForRewrites(ticket, grade, { model, cache });
      }
      const analysis_result = { ...grade, recommendations: [...grade.recommendations, ...proposed.rewrites] };
      return {
        value: { ticket_key: ticket.key, content_hash: contentHash, analysis_result },
        degraded: proposed.degraded,
      };
    },
  });
}
