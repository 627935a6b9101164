import { withCitedLines } from '../../analysis/policy/overrides.ts';
import { redact } from '../../analysis/policy/privacy.ts';
import { awaitsCi } from '../../analysis/policy/verdict-signals.ts';
import { rowsOf } from '../../analysis/score.ts';
import { signalsNeeded } from '../../analysis/signals.ts';
import type { CheckResult } from '../../domain/check.ts';
import type { HeadEntry, PullMemory } from '../../domain/pull-memory.ts';
import type { VerificationRecord } from '../../domain/record.ts';
import type { Settings } from '../../domain/settings/operator.ts';
import { parseSpecKey } from '../../domain/spec.ts';
import { wasCausedBy } from '../../domain/work.ts';
import { annotationsOf } from '../../report/annotations.ts';
import { type Facts, isOutage, type PullFacts } from '../facts.ts';
import type { Plan } from '../plan.ts';
import { type CheckPlan, decideCheck } from './check.ts';
import { skippedResultOf, verifiedResultOf } from './check-result.ts';
import { decideExplanations } from './commands.ts';
import { decideComment } from './comment.ts';
import { decideProgress } from './progress.ts';
import { scopeOf } from './scope.ts';

/** The events on the head that call for another look. In enforce mode any review may open the gate. */
export function needsOf({ linked, enforce }: PullFacts): HeadEntry['needs'] {
  const { ci, reviews } = signalsNeeded(linked.tickets.flatMap(({ criteria }) => criteria));
  return { ci, reviews: reviews || enforce, reports: linked.tickets.length > 0 };
}

/** Remembers what the report shows, which is what later commands refer to, and which tickets it quotes. */
function afterShowing(
  { pull, memory, linked }: Facts,
  { cited_lines: cited = {} }: VerificationRecord,
  quotable: string[],
): PullMemory {
  // A spec has the readers of its repository, so its words never need to be withdrawn.
  const watched = quotable.filter((key) => !parseSpecKey(key));
  const quoted = { tickets: [...new Set([...memory.quoted.tickets, ...watched])], inPrivate: pull.repository.private };
  if (linked.tickets.some(isOutage)) return { ...memory, quoted };
  const shown = { ...scopeOf(linked.tickets), commit: pull.headSha, cited };
  return {
    ...memory,
    quoted,
    ledger: { ...memory.ledger, shown, toExplain: undefined, rulings: withCitedLines(memory.ledger.rulings, cited) },
  };
}

function decideReport(facts: Facts, thresholds: Settings['notifications']): CheckPlan & Plan & { memory: PullMemory } {
  const { pull, linked, verified, head } = facts;
  const common = { ledger: facts.memory.ledger, needs: needsOf(facts), anew: wasCausedBy(facts, 'rerun') };
  if (!verified) {
    return {
      ...decideCheck(facts, head, { ...common, own: skippedResultOf(facts) as CheckResult }),
      memory: facts.memory,
    };
  }
  const withheld = new Map(
    linked.tickets.flatMap(({ key, withheldBy }) => (withheldBy ? [[key, withheldBy] as const] : [])),
  );
  const report = {
    record: redact(verified.record, withheld),
    repositoryUrl: pull.repository.url,
    withheld,
    since: null,
  };
  const quotable = linked.tickets.filter(({ ticket, withheldBy }) => ticket && !withheldBy);
  const keys = quotable.map(({ key }) => key);
  const annotations = annotationsOf(
    report.record,
    quotable.filter((ticket) => ticket.public).map(({ key }) => key),
  );
  const memory = afterShowing(facts, verified.record, keys);
  return {
    ...decideCheck(facts, head, { ...common, own: verifiedResultOf(facts, verified.record), report, annotations }),
    explanations: linked.tickets.some(isOutage) ? [] : decideExplanations(facts, report),
    comment: decideComment({ ...facts, memory }, report, keys, thresholds),
    memory,
  };
}

/** Everything to write for an open pull request: its check, its comment if there is news, and its records. */
export function decide(facts: Facts, thresholds: Settings['notifications']): CheckPlan & Plan {
  const { headSha } = facts.pull;
  const { checkedSha } = facts.memory;
  const report = decideReport(facts, thresholds);
  const leftHead = checkedSha && checkedSha !== headSha ? checkedSha : undefined;
  // Without a checked head, the sweep tries again.
  if (facts.linked.tickets.some(isOutage))
    return { ...report, leftHead, memory: { ...report.memory, checkedSha: null } };
  const { memory, ...index } = decideProgress({ ...facts, memory: report.memory }, facts.verified);
  const rows = facts.verified ? rowsOf(facts.verified.record.verification_result) : [];
  return { ...report, ...index, leftHead, memory: { ...memory, checkedSha: headSha, awaitsCi: rows.some(awaitsCi) } };
}
