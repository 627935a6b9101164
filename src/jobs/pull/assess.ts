import type { CommitRange } from '../../adapters/git/repository.ts';
import { fingerprintsOf } from '../../analysis/policy/cited-lines.ts';
import { carryOver, mayName } from '../../analysis/policy/earlier-pulls.ts';
import { applyOverrides, overridesInForce } from '../../analysis/policy/overrides.ts';
import { rowsOf } from '../../analysis/score.ts';
import { summarise } from '../../analysis/summarise.ts';
import { CHECK_NAME } from '../../domain/check.ts';
import type { PullRequest, RepositoryApi } from '../../domain/forge.ts';
import type { TicketResult, Verification, VerificationRecord } from '../../domain/record.ts';
import { isBinding } from '../../domain/ticket.ts';
import type { Signals, Verdict } from '../../domain/verdict.ts';
import { keys } from '../../state/keys.ts';
import type { HeadEntry } from '../../state/state.ts';
import type { Stats } from '../../state/stats.ts';
import { type Judged, judgeChange } from '../gather/judge-change.ts';
import type { Services } from '../services.ts';
import { takeAllowance } from '../take-allowance.ts';
import { basisOf } from '../ticket/basis.ts';
import type { LinkedTicket } from './linked-tickets.ts';
import type { TicketInContext } from './other-pulls.ts';
import type { PullView } from './read-pull.ts';
import { editsOf } from './scope.ts';

/** With no ticket to hold it against, a change is not even fetched. */
export const NOTHING_JUDGED: Judged = {
  change: { filesHash: '', unread: [], files: [] },
  findings: { tickets: [], unexplained: [], recommendations: [] },
  degraded: false,
};

export async function readSignals(api: RepositoryApi, pull: PullRequest, needs: HeadEntry['needs']): Promise<Signals> {
  const [ci, reviews] = await Promise.all([
    needs.ci ? api.ciRuns(pull.headSha, CHECK_NAME) : null,
    needs.reviews ? api.reviews(pull) : null,
  ]);
  return { ci, reviews };
}

export function toVerify(tickets: readonly LinkedTicket[]): Parameters<typeof judgeChange>[3]['tickets'] {
  return tickets.flatMap(({ ticket, criteria }) => (ticket ? [{ ...ticket, criteria }] : []));
}

export function resultFor({ key, link, ticket, failure }: LinkedTicket, { findings }: Judged): TicketResult {
  return {
    key,
    title: ticket?.title ?? '',
    criteria: findings.tickets.find((found) => found.key === key)?.criteria ?? [],
    url: ticket?.url ?? null,
    linked_by: link.via,
    partial: link.partial,
    other_prs: [],
    error: failure?.message ?? null,
  };
}

/** Fetches the two commits and judges them. */
export async function judgePull(
  services: Services,
  { api, pull }: Pick<PullView, 'api' | 'pull'>,
  range: CommitRange,
  asked: Parameters<typeof judgeChange>[3],
): Promise<Judged> {
  const { name, cloneUrl } = pull.repository;
  const remote = { name, cloneUrl, authorization: await api.gitAuthorization() };
  return services.gitCache.withCommits(remote, range, pull.number, (repository) =>
    judgeChange(services, repository, range, asked),
  );
}

/** Counts each status once when it is first given, and each overruling once: together, our accuracy in the field. */
async function countVerdicts(stats: Stats, rows: readonly Verdict[], previous: Verification | null): Promise<void> {
  const before = new Map((previous ? rowsOf(previous.verification_result) : []).map((row) => [row.id, row]));
  const counts = rows
    .filter((row) => isBinding(row.origin))
    .flatMap(({ id, status, overruled }) => {
      const old = before.get(id);
      return [
        (old?.overruled ?? old?.status) !== (overruled ?? status) && stats.gave(overruled ?? status),
        old && !old.overruled && overruled && stats.overruled(overruled),
      ];
    });
  await Promise.all(counts);
}

export interface Assessment {
  tickets: readonly TicketInContext[];
  range: CommitRange;
  signals: Signals;
  force: boolean;
}

/** The pull request's result: the stored one while nothing that it depends on has changed, or else a new one. */
export function assess(
  services: Services,
  view: PullView,
  { tickets, range, signals, force }: Assessment,
): Promise<VerificationRecord> {
  const { settings, state } = services;
  const { pull, rules, enforce } = view;
  const { ledger } = view.memory;
  const rulings = overridesInForce(ledger.rulings, pull.author, enforce);
  const inPrivate = pull.repository.private;
  const edits = tickets.map((linked) => editsOf(linked, ledger));
  const inputs = [
    range,
    tickets.map(({ link, ticket, others, earlier }) => [link, basisOf(ticket, others), earlier.map(({ key }) => key)]),
    [pull.title, pull.body, pull.draft, pull.labels, pull.requestedReviewers, inPrivate],
    [signals, rulings.binding.map(({ comment }) => comment), rulings.unseconded.length, ledger.asked, edits],
    [rules, settings.symbols.servers, settings.model],
  ];
  return state.results.reuseOrCompute<Verification>({
    key: keys.pullResult(view.key),
    inputs,
    force,
    compute: async (previous) => {
      const asked = { tickets: toVerify(tickets), signals, exclude: rules.exclude };
      let judged = NOTHING_JUDGED;
      if (asked.tickets.length) {
        await takeAllowance(
          services,
          asked.tickets.map(({ key }) => key),
        );
        judged = await judgePull(services, view, range, asked);
      }
      const results = tickets.map((linked, index): TicketResult => {
        const result = resultFor(linked, judged);
        const named = linked.others.filter((other) => mayName(other, inPrivate));
        return {
          ...result,
          criteria: result.criteria.map((row) =>
            applyOverrides(carryOver(row, linked.earlier, { inPrivate, enforce }), rulings, judged.change.files),
          ),
          ...(edits[index]?.length ? { criteria_changes: edits[index] } : {}),
          other_prs: named.map(({ key, url, merge }) => ({ key, url, state: merge ? 'merged' : 'open' })),
        };
      });
      await countVerdicts(state.stats, rowsOf({ tickets: results }), previous);
      const value = {
        pr_key: view.key,
        commit_sha: range.headSha,
        base_sha: range.baseSha,
        files_hash: judged.change.filesHash,
        cited_lines: Object.fromEntries(
          rowsOf(judged.findings).map(({ id, evidence }) => [id, fingerprintsOf(evidence, judged.change.files)]),
        ),
        verification_result: summarise(results, judged.findings, judged.change.unread, previous),
      };
      return { value, degraded: judged.degraded || tickets.some(({ failure }) => failure !== null) };
    },
  });
}
