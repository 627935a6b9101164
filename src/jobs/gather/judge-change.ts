import type { CommitRange, Repository } from '../../adapters/git/repository.ts';
import { withSpecClaims } from '../../analysis/policy/spec-findings.ts';
import { verifyCriteria } from '../../analysis/verify.ts';
import type { Change } from '../../domain/change.ts';
import type { Model } from '../../domain/model.ts';
import { ownTextOf } from '../../domain/spec.ts';
import type { Findings, Question, Verdict } from '../../domain/verdict.ts';
import type { Analyser } from '../analyser.ts';
import { answerCache } from '../answer-cache.ts';
import { gatherChange } from './gather-change.ts';

const EXCERPT_LINES = 5;
const EXCERPT_WIDTH = 160;
const SLOW_MODEL_MS = 1000;

export interface Judged {
  change: Pick<Change, 'filesHash' | 'unread' | 'files'>;
  findings: Findings;
  degraded: boolean;
}

interface ChangeRequest extends Omit<Question, 'change'> {
  exclude: string[];
  /** Is given the engine's own verdicts, once, if a request to the model is not answered at once. */
  onSlowModel?: ((early: Judged) => void) | undefined;
}

function withExcerpt(verdict: Verdict, { files }: Change): Verdict {
  const [first, ...rest] = verdict.evidence;
  if (!first?.start_line || !first.end_line) return verdict;
  const version = files.find((file) => file[first.side]?.path === first.path)?.[first.side];
  const lines =
    version?.lines.slice(first.start_line - 1, Math.min(first.end_line, first.start_line - 1 + EXCERPT_LINES)) ?? [];
  const indent = Math.min(...lines.filter((line) => line.trim()).map((line) => line.search(/\S/)));
  const excerpt = lines.map((line) => line.slice(indent, indent + EXCERPT_WIDTH).replaceAll('\t', '  '));
  return { ...verdict, evidence: [{ ...first, excerpt }, ...rest] };
}

function judgedOf({ change, tickets: asked }: Question, findings: Findings, degraded = false): Judged {
  const tickets = findings.tickets.map((ticket) => {
    return { ...ticket, criteria: ticket.criteria.map((verdict) => withExcerpt(verdict, change)) };
  });
  return { change, findings: withSpecClaims({ ...findings, tickets }, asked), degraded: change.degraded || degraded };
}

/** The one way from two commits to verdicts, for a local change and a pull request alike. */
export async function judgeChange(
  { symbols, model, settings, state, meter }: Analyser,
  repository: Repository,
  range: CommitRange,
  { exclude, onSlowModel, ...asked }: ChangeRequest,
): Promise<Judged> {
  const { change, readRelated } = await gatherChange(repository, range, {
    symbols,
    exclude: [...exclude, ...ownTextOf(asked.tickets)],
  });
  meter.count('files_processed', {}, change.files.length);
  const question = { ...asked, change };
  const found = verifyCriteria(question);
  if (!model || !settings.model) return judgedOf(question, found);

  const { askModelForVerdicts } = await import('./model-verdicts.ts');
  let slow: NodeJS.Timeout | undefined;
  const ask: Model['ask'] = (...request) => {
    slow ??= setTimeout(() => onSlowModel?.(judgedOf(question, found)), SLOW_MODEL_MS);
    return model.ask(...request);
  };
  const { findings, degraded } = await askModelForVerdicts(question, found, {
    model: { id: model.id, ask },
    cache: answerCache(state, repository.name),
    maxTokens: settings.model.max_tokens_per_pr,
    maxPromptTokens: settings.model.max_prompt_tokens,
    readRelated,
  }).finally(() => clearTimeout(slow));
  return judgedOf(question, findings, degraded);
}
