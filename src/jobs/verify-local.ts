import { pullFilesIn } from '../adapters/git/pull-files.ts';
import type { CommitRange, Repository } from '../adapters/git/repository.ts';
import { sourceFieldsOf, specChanges } from '../analysis/policy/spec-result.ts';
import { summarise } from '../analysis/summarise.ts';
import { hashOf } from '../domain/hash.ts';
import type { TicketResult, Verification, VerificationRecord } from '../domain/record.ts';
import { normaliseGlob } from '../domain/settings/globs.ts';
import type { RepositorySettings } from '../domain/settings/repository.ts';
import type { ReportSource } from '../domain/test-results.ts';
import type { Ticket } from '../domain/ticket.ts';
import { keys } from '../state/keys.ts';
import type { Analyser } from './analyser.ts';
import { judgeChange } from './gather/judge-change.ts';
import { repositoryCriteria } from './gather/repository-criteria.ts';
import { contentOf, criteriaOfEach } from './ticket-content.ts';

export interface LocalRequest {
  tickets: readonly Ticket[];
  repository: Repository;
  range: CommitRange;
  rules: RepositorySettings;
  exclude?: readonly string[];
  force?: boolean;
  reports?: ReportSource | undefined;
}

export const NO_REPORTS: ReportSource = { identity: [], awaited: 'no test report was given', read: null };

export function exclusionsOf({ rules, exclude = [] }: LocalRequest): string[] {
  return [...rules.exclude, ...exclude.map(normaliseGlob)];
}

/** Holds a change in a local repository against its tickets. */
export async function verifyLocal(analyser: Analyser, request: LocalRequest): Promise<VerificationRecord> {
  const { repository, range, rules, force = false, reports = NO_REPORTS } = request;
  const exclude = exclusionsOf(request);
  const added = await repositoryCriteria(
    rules,
    pullFilesIn((use) => use(repository), range, []),
  );
  const criteria = criteriaOfEach(request.tickets, added);
  const numbered = request.tickets.map((ticket, index) => ({ ...ticket, criteria: criteria[index] ?? [] }));
  return analyser.state.results.reuseOrCompute<Verification>({
    key: keys.localResult(hashOf([repository.name, ...numbered.map(({ key }) => key)])),
    inputs: [
      range,
      numbered.map((ticket) => [contentOf(ticket), ticket.criteria, ticket.spec, ticket.criteriaAtBase]),
      exclude,
      [reports.identity, rules.require_tests],
      analyser.settings.symbols.servers,
      analyser.settings.model,
    ],
    force,
    compute: async (previous) => {
      const tests = { source: reports, required: rules.require_tests };
      const asked = { tickets: numbered, signals: { ci: null, reviews: null }, exclude, tests };
      const { change, findings, degraded } = await judgeChange(analyser, repository, range, asked);
      const tickets = numbered.map((ticket, index): TicketResult => {
        const { key, title, url, spec, criteriaAtBase = [] } = ticket;
        const edits = specChanges(spec ?? { atBase: criteriaAtBase, unasked: [] }, ticket.criteria);
        return {
          key,
          title,
          criteria: findings.tickets[index]?.criteria ?? [],
          ...sourceFieldsOf(ticket),
          criteria_changes: edits.length ? edits : undefined,
          url,
          linked_by: null,
          partial: false,
          other_prs: [],
          error: null,
        };
      });
      const value = {
        pr_key: null,
        commit_sha: range.headSha,
        base_sha: range.baseSha,
        files_hash: change.filesHash,
        verification_result: summarise(tickets, findings, change.unread, previous),
      };
      return { value, degraded };
    },
  });
}
