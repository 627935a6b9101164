import { carryOver, type EarlierPull, mergedSinceReopening } from '../../analysis/policy/earlier-pulls.ts';
import { awaitingApproval, decideGate } from '../../analysis/policy/gate.ts';
import { skipLabelsOf, skipOutcome } from '../../analysis/policy/skip.ts';
import { counted, isMet, rowsOf, scoreOf } from '../../analysis/score.ts';
import type { AuditedPull } from '../../domain/audit.ts';
import { outcomeOf } from '../../domain/outcome.ts';
import { NO_OVERRIDES } from '../../domain/overrides.ts';
import { progressRowOf } from '../../domain/pull-progress.ts';
import { keyOf } from '../../domain/reference.ts';
import type { Audience, Tracker } from '../../domain/tracker.ts';
import { ticketResultOf } from '../decide/result.ts';
import { objectionsToRewording } from '../decide/scope.ts';
import { isOutage } from '../facts.ts';
import { readLinkedTickets } from '../gather/linked-tickets.ts';
import { NOTHING_JUDGED, toVerify } from '../gather/pull-change.ts';
import { shownTo } from '../shown-ticket.ts';
import type { History, Merged } from './history.ts';

export interface Trial {
  found: Partial<AuditedPull>;
  /** What later pull requests into the same branch inherit. */
  legacy: EarlierPull | null;
}

/** Holds one merged pull request against its tickets as they read today. */
export async function tryPull(
  trackers: readonly Tracker[],
  { repository, rules }: History,
  pull: Merged,
  earlier: readonly EarlierPull[],
  audience: Audience | null,
): Promise<Trial> {
  const [label] = skipLabelsOf(pull.labels, rules);
  const skipped = skipOutcome(
    { author: pull.author, draft: false, label: label ? { name: label, by: null } : null },
    rules,
  );
  if (skipped) return { found: { skipped: true }, legacy: null };

  const { linker, judge } = await pull.open();
  const linked = await readLinkedTickets({ trackers }, linker, rules);
  const outage = linked.tickets.find(isOutage);
  if (outage) throw outage.failure;
  const asked = toVerify(linked.tickets);
  const judged = asked.length ? await judge(asked) : NOTHING_JUDGED;
  const tickets = linked.tickets.map((one) => {
    const result = ticketResultOf(one, judged.findings);
    const inherited = earlier.filter((other) => one.ticket && mergedSinceReopening(other, one.ticket));
    return {
      ...result,
      criteria: result.criteria.map((row) => carryOver(row, inherited, { inPrivate: true, enforce: true })),
    };
  });
  const rows = rowsOf({ tickets });
  const stated = rows.filter(({ origin }) => origin === 'stated');
  const { held } = decideGate({
    tickets,
    settings: { ...rules, mode: 'enforce' },
    objections: objectionsToRewording(linked.tickets, NO_OVERRIDES),
    acceptedBy: null,
    approvedBy: awaitingApproval(tickets, rules).length ? await pull.approvers() : [],
  });
  const results = tickets.map(({ key, title, url, criteria, error }, index) => {
    const shown = { key, title, url, criteria, error, withheld_by: null };
    return shownTo(audience, trackers, linked.tickets[index]?.ticket ?? null, shown);
  });
  return {
    found: {
      tickets: tickets.map(({ key }) => key),
      unmapped: tickets.length ? [] : linked.unmapped,
      states_criteria: stated.length > 0,
      outcome: outcomeOf(rows),
      score: scoreOf(rows),
      stopped: held && { cause: held.hold, reason: held.reason },
      results,
      unmet: counted(rowsOf({ tickets: results }))
        .filter(({ status }) => !isMet(status))
        .map(({ number, text, status, reason }) => ({ number, text, status, reason })),
    },
    legacy: {
      key: keyOf({ repository, number: pull.number }),
      private: false,
      commitSha: pull.headSha,
      merge: { sha: pull.headSha, at: pull.mergedAt },
      rows: stated.map((row) => progressRowOf(row, true)),
    },
  };
}
