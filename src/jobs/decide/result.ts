import { fingerprintsOf } from '../../analysis/policy/cited-lines.ts';
import { carryOver, mayName } from '../../analysis/policy/earlier-pulls.ts';
import { applyOverrides, overridesInForce } from '../../analysis/policy/overrides.ts';
import { sourceFieldsOf } from '../../analysis/policy/spec-result.ts';
import { rowsOf } from '../../analysis/score.ts';
import { summarise } from '../../analysis/summarise.ts';
import type { Change } from '../../domain/change.ts';
import type { TicketResult, Verification } from '../../domain/record.ts';
import type { Findings } from '../../domain/verdict.ts';
import type { LinkedTicket, PullFacts, TicketWithPulls } from '../facts.ts';
import { hashOfTicketSeen } from '../ticket/ticket-seen.ts';
import { criteriaChangesOf } from './scope.ts';

export function ticketResultOf({ key, link, ticket, failure }: LinkedTicket, findings: Findings): TicketResult {
  return {
    key,
    title: ticket?.title ?? '',
    criteria: findings.tickets.find((found) => found.key === key)?.criteria ?? [],
    ...(ticket ? sourceFieldsOf(ticket) : { source: link.source }),
    url: ticket?.url ?? null,
    linked_by: link.via,
    partial: link.partial,
    other_prs: [],
    error: failure?.message ?? null,
  };
}

/** All of the pull request that its result depends on. While none of it changes, the stored result is used. */
export function resultInputsOf(
  { pull, rules, memory, mergeBase }: PullFacts,
  tickets: readonly TicketWithPulls[],
): unknown {
  const { ledger } = memory;
  return [
    [mergeBase, pull.headSha],
    tickets.map((one) => [
      one.link,
      hashOfTicketSeen(one.ticket, one.others),
      one.earlier.map(({ key }) => key),
      criteriaChangesOf(one, ledger),
    ]),
    [pull.title, pull.body, pull.draft, pull.labels, pull.requestedReviewers, pull.repository.private],
    [ledger.rulings.map(({ comment, criterion }) => [comment, criterion]), ledger.asked],
    { ...rules, modeToStore: undefined },
  ];
}

/** Adds to the verdicts of the analysis what earlier pull requests delivered, and what maintainers have said. */
export function decideResult(
  { key, pull, enforce, memory: { ledger }, mergeBase }: PullFacts,
  tickets: readonly TicketWithPulls[],
  { change, findings }: { change: Pick<Change, 'files' | 'filesHash' | 'unread'>; findings: Findings },
  previous: Verification | null,
): Verification {
  const overrides = overridesInForce(ledger.rulings, pull.author, enforce);
  const inPrivate = pull.repository.private;
  const results = tickets.map((linked): TicketResult => {
    const result = ticketResultOf(linked, findings);
    const named = linked.others.filter((other) => mayName(other, inPrivate));
    const edits = criteriaChangesOf(linked, ledger);
    return {
      ...result,
      criteria: result.criteria.map((row) =>
        applyOverrides(carryOver(row, linked.earlier, { inPrivate, enforce }), overrides, change.files),
      ),
      criteria_changes: edits.length ? edits : undefined,
      other_prs: named.map(({ key, url, merge }) => ({ key, url, state: merge ? 'merged' : 'open' })),
    };
  });
  const cited = rowsOf(findings).map(({ id, evidence }) => [id, fingerprintsOf(evidence, change.files)]);
  return {
    pr_key: key,
    commit_sha: pull.headSha,
    base_sha: mergeBase ?? '',
    files_hash: change.filesHash,
    cited_lines: Object.fromEntries(cited),
    verification_result: summarise(results, findings, change.unread, previous),
  };
}
