import { rowsOf } from '../../analysis/score.ts';
import { changesSince } from '../../analysis/summarise.ts';
import type { Settings } from '../../domain/settings/operator.ts';
import { wasCausedBy } from '../../domain/work.ts';
import type { Report } from '../../report/markdown.ts';
import { type Facts, isOutage, type PullFacts } from '../facts.ts';
import { type Decision, decideWrite, type Said, withFailuresKept } from '../markers/publish-rule.ts';
import { saidOf } from '../markers/pull-marker.ts';
import { markedComments } from '../markers/pull-thread.ts';
import type { PlannedComment } from '../plan.ts';

type Thresholds = Settings['notifications'];

const hold = (reason: string): Decision => ({ write: false, reason });

function decideFirst({ rules, memory, linked }: PullFacts): Decision {
  if (memory.quiet) return hold('predates-installation');
  // The broken file may well say `comment: never`.
  if (rules.broken !== null) return hold('settings-broken');
  if (!linked.tickets.some(({ ticket }) => ticket)) return hold('no-ticket');
  const stated = linked.tickets.some(({ criteria }) => criteria.some(({ origin }) => origin === 'stated'));
  const wanted = rules.comment === 'always' || memory.ledger.rulings.length > 0 || stated;
  return wanted ? { write: true, reason: 'first' } : hold('no-stated-criteria');
}

function isNews(facts: PullFacts, exists: boolean, said: Said, thresholds: Thresholds): Decision {
  if (facts.rules.comment === 'never') return hold('comments-off');
  // A good report is worth more than news of an outage, which the check gives.
  if (facts.linked.tickets.some(isOutage)) return hold('ticket-unreadable');
  if (!exists) return decideFirst(facts);
  if (!facts.said) return { write: true, reason: 'marker-unreadable' };
  return wasCausedBy(facts, 'rerun') ? { write: true, reason: 'asked' } : decideWrite(facts.said, said, thresholds);
}

/** The pull request's one comment, and whether there is news enough to write it. `quotable` lists ticket keys. */
export function decideComment(
  facts: Facts,
  report: Omit<Report, 'notices'>,
  quotable: readonly string[],
  thresholds: Thresholds,
): PlannedComment {
  const { ledger, quoted } = facts.memory;
  const listed = markedComments(facts.comments, 'report');
  const found = saidOf(report.record, report.withheld, ledger.asked, facts.verified?.reportsAwaited);
  const said = withFailuresKept(found, facts.said);
  const since = facts.said && {
    score: facts.said.score,
    changes: changesSince(facts.said.rows, rowsOf(report.record.verification_result)),
  };
  const seen = ledger.seen?.map((criterion) =>
    quotable.includes(criterion.ticket) ? criterion : { ...criterion, text: '' },
  );
  return {
    decision: isNews(facts, listed.length > 0, said, thresholds),
    listed,
    report: { ...report, since, notices: facts.linked.help },
    marker: { said, ledger: { ...ledger, seen }, quoted },
  };
}
