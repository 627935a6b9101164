import { fileAtDefaultBranch } from '../adapters/git/merged-history.ts';
import type { CommitRange, Repository } from '../adapters/git/repository.ts';
import { summarise } from '../analysis/summarise.ts';
import { hashOf } from '../domain/hash.ts';
import type { Verification, VerificationRecord } from '../domain/record.ts';
import { normaliseGlob } from '../domain/settings/globs.ts';
import { findSettingsFiles, parseRepositorySettings, type RepositorySettings } from '../domain/settings/repository.ts';
import type { Ticket } from '../domain/ticket.ts';
import { keys } from '../state/keys.ts';
import type { Analyser } from './analyser.ts';
import { judgeChange } from './gather/judge-change.ts';
import { contentOf, criteriaOf } from './ticket-content.ts';

export interface LocalRequest {
  ticket: Ticket;
  repository: Repository;
  range: CommitRange;
  rules: RepositorySettings;
  exclude?: readonly string[];
  force?: boolean;
}

/** The settings on the repository's default branch. */
export async function readLocalRules(repository: Repository): Promise<RepositorySettings> {
  return parseRepositorySettings(await findSettingsFiles((path) => fileAtDefaultBranch(repository, path)));
}

/** Holds a change in a local repository against a ticket. */
export async function verifyLocal(analyser: Analyser, request: LocalRequest): Promise<VerificationRecord> {
  const { ticket, repository, range, rules, force = false } = request;
  const exclude = [...rules.exclude, ...(request.exclude ?? []).map(normaliseGlob)];
  const criteria = criteriaOf(ticket, rules.definition_of_done);
  return analyser.state.results.reuseOrCompute<Verification>({
    key: keys.localResult(hashOf([repository.name, ticket.key])),
    inputs: [range, contentOf(ticket), criteria, exclude, analyser.settings.symbols.servers, analyser.settings.model],
    force,
    compute: async (previous) => {
      const asked = { tickets: [{ ...ticket, criteria }], signals: { ci: null, reviews: null }, exclude };
      const { change, findings, degraded } = await judgeChange(analyser, repository, range, asked);
      const tickets = findings.tickets.map((verdicts) => {
        return { ...verdicts, url: ticket.url, linked_by: null, partial: false, other_prs: [], error: null };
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
