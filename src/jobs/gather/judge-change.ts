import type { CommitRange, Repository } from '../../adapters/git/repository.ts';
import { parseCriteria } from '../../analysis/criterion/parse.ts';
import { holdsSecrets, maskSecrets } from '../../analysis/judge/secrets.ts';
import { matchWords } from '../../analysis/locate/locate.ts';
import { withSpecClaims } from '../../analysis/policy/spec-findings.ts';
import { searchesForMissing } from '../../analysis/rules/already-met.ts';
import { withTestOutcome } from '../../analysis/tests/final-rows.ts';
import { verifyCriteria } from '../../analysis/verify.ts';
import type { Change } from '../../domain/change.ts';
import type { Model } from '../../domain/model.ts';
import { ownTextOf } from '../../domain/spec.ts';
import type { ReportSource } from '../../domain/test-results.ts';
import type { Findings, Question, Verdict } from '../../domain/verdict.ts';
import type { Analyser } from '../analyser.ts';
import { answerCache } from '../answer-cache.ts';
import { gatherChange, type ReadRelated } from './gather-change.ts';
import { gatherTestResults } from './test-results.ts';

const EXCERPT_LINES = 5;
const EXCERPT_WIDTH = 160;
const SLOW_MODEL_MS = 1000;

export interface Judged {
  change: Pick<Change, 'filesHash' | 'unread' | 'files'>;
  findings: Findings;
  degraded: boolean;
}

interface ChangeRequest extends Omit<Question, 'change' | 'reports'> {
  exclude: string[];
  /** Where the head's test and coverage reports are, and whether the repository requires tests. */
  tests?: { source: ReportSource; required: boolean };
  /** Is given the engine's own verdicts, once, if a request to the model is not answered at once. */
  onSlowModel?: ((early: Judged) => void) | undefined;
}

function withExcerpt(verdict: Verdict, { files }: Change): Verdict {
  const [first, ...rest] = verdict.evidence;
  if (!first?.start_line || !first.end_line) return verdict;
  const version = files.find((file) => file[first.side]?.path === first.path)?.[first.side];
  // `/explain` and published reports quote the excerpt.
  if (version && holdsSecrets(version)) return verdict;
  const lines =
    version?.lines.slice(first.start_line - 1, Math.min(first.end_line, first.start_line - 1 + EXCERPT_LINES)) ?? [];
  const indent = Math.min(...lines.filter((line) => line.trim()).map((line) => line.search(/\S/)));
  const excerpt = lines.map((line) =>
    maskSecrets(line.slice(indent, indent + EXCERPT_WIDTH), first.role === 'config').replaceAll('\t', '  '),
  );
  return { ...verdict, evidence: [{ ...first, excerpt }, ...rest] };
}

function judgedOf(question: Question, findings: Findings, tests: ChangeRequest['tests'], degraded = false): Judged {
  const { change, tickets: asked } = question;
  const tickets = withTestOutcome(findings, question, tests?.required ? tests.source : null).tickets.map((ticket) => {
    return { ...ticket, criteria: ticket.criteria.map((verdict) => withExcerpt(verdict, change)) };
  });
  return { change, findings: withSpecClaims({ ...findings, tickets }, asked), degraded: change.degraded || degraded };
}

/** Before a criterion is called missing, the files that may meet it already are read. */
async function verifyWithOlderCode(first: Question, readRelated: ReadRelated) {
  const matches = matchWords(first);
  const found = verifyCriteria(first, matches);
  const question = { ...first, change: await readRelated(first.change, searchesForMissing(found, first)) };
  return { question, found: question.change === first.change ? found : verifyCriteria(question, matches) };
}

/** The one way from two commits to verdicts, for a local change and a pull request alike. */
export async function judgeChange(
  { symbols, model, settings, state, meter }: Analyser,
  repository: Repository,
  range: CommitRange,
  { exclude, tests, onSlowModel, ...asked }: ChangeRequest,
): Promise<Judged> {
  const gathered = await gatherChange(repository, range, {
    symbols,
    exclude: [...exclude, ...ownTextOf(asked.tickets)],
    // The verdicts find this done.
    whileParsing: () => asked.tickets.map(parseCriteria),
  });
  const { change, readRelated } = gathered;
  meter.count('files_processed', {}, change.files.length);
  const read = { ...asked, change, ...(tests && (await gatherTestResults(tests.source, asked.tickets, gathered))) };
  const { question, found } = await verifyWithOlderCode(read, readRelated);
  if (!model || !settings.model) return judgedOf(question, found, tests);

  const { askModelForVerdicts } = await import('./model-verdicts.ts');
  let slow: NodeJS.Timeout | undefined;
  const ask: Model['ask'] = (...request) => {
    slow ??= setTimeout(() => onSlowModel?.(judgedOf(question, found, tests)), SLOW_MODEL_MS);
    return model.ask(...request);
  };
  const { findings, degraded } = await askModelForVerdicts(question, found, {
    model: { id: model.id, ask },
    cache: answerCache(state, repository.name),
    maxTokens: settings.model.max_tokens_per_pr,
    maxPromptTokens: settings.model.max_prompt_tokens,
    readRelated,
  }).finally(() => clearTimeout(slow));
  return judgedOf(question, findings, tests, degraded);
}
