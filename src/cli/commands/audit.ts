import { openLocalRepository } from '../../adapters/git/local.ts';
import { InputError } from '../../domain/errors.ts';
import { isRepositoryName } from '../../domain/reference.ts';
import { historyInGit, historyOnGitHub } from '../../jobs/audit/history.ts';
import { runAudit } from '../../jobs/audit/run-audit.ts';
import { renderAudit } from '../../report/audit.ts';
import { bar } from '../../report/text.ts';
import { githubAddressOf } from '../config/environment.ts';
import { loadConfig } from '../config/load-config.ts';
import { print, printJson, progress, screen } from '../output.ts';
import { withAnalyser } from '../wiring/analyser.ts';
import { type AudienceOptions, audienceOf, isPublished, lookUpRepository } from '../wiring/audience.ts';
import { connect } from '../wiring/services.ts';

export interface AuditOptions extends AudienceOptions {
  last: number;
  repo?: string;
  format?: 'text' | 'html' | 'json';
  json?: boolean;
}

export async function audit(name: string, options: AuditOptions): Promise<void> {
  const { last, repo, format = options.json ? 'json' : 'text' } = options;
  if (!isRepositoryName(name)) throw new InputError(`"${name}" is no repository. Write it like acme/shop.`);
  const config = loadConfig();
  const clone = repo === undefined ? null : await openLocalRepository(repo);
  const result = await withAnalyser(config, async (analyser) => {
    const services = connect(config, analyser);
    progress('Listing merged pull requests…');
    const history = await (clone ? historyInGit(services, name, clone, last) : historyOnGitHub(services, name, last));
    const audience = isPublished(config, options)
      ? audienceOf(options, name, await lookUpRepository(config, services.github, name))
      : null;
    return runAudit(services.trackers, history, audience, (done, all) =>
      progress(`${bar(done, all, 30)} ${done} of ${all}`),
    );
  });
  progress('');
  const url = `https://${githubAddressOf(config.env).host}/${name}`;
  if (format === 'json') printJson(result);
  else if (format === 'html') print((await import('../../report/audit-page.ts')).auditAsPage(result, url));
  else print(renderAudit(result, screen()));
  if (result.totals.failed) process.exitCode = 3;
}
