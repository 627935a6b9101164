import { openLocalRepository } from '../../adapters/git/local.ts';
import { InputError } from '../../domain/errors.ts';
import { isRepositoryName } from '../../domain/reference.ts';
import { historyInGit, historyOnGitHub } from '../../jobs/audit/history.ts';
import { runAudit } from '../../jobs/audit/run-audit.ts';
import { renderAudit } from '../../report/audit.ts';
import { bar } from '../../report/text.ts';
import { loadConfig } from '../config/load-config.ts';
import { print, printJson, progress, screen } from '../output.ts';
import { withAnalyser } from '../wiring/analyser.ts';
import { connect } from '../wiring/services.ts';

export interface AuditOptions {
  last: number;
  repo?: string;
  json?: boolean;
}

export async function audit(name: string, { last, repo, json }: AuditOptions): Promise<void> {
  if (!isRepositoryName(name)) throw new InputError(`"${name}" is no repository. Write it like acme/shop.`);
  const config = loadConfig();
  const clone = repo === undefined ? null : await openLocalRepository(repo);
  const result = await withAnalyser(config, async (analyser) => {
    const services = connect(config, analyser);
    progress('Listing merged pull requests…');
    const history = await (clone ? historyInGit(services, name, clone, last) : historyOnGitHub(services, name, last));
    return runAudit(services.trackers, history, (done, all) => progress(`${bar(done, all, 30)} ${done} of ${all}`));
  });
  progress('');
  if (json) printJson(result);
  else print(renderAudit(result, screen()));
  if (result.totals.failed) process.exitCode = 3;
}
