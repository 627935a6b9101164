import { basename } from 'node:path';
import { readOrigin } from '../../adapters/git/branch.ts';
import { openLocalRepository, type Repository } from '../../adapters/git/local.ts';
import { commitOf } from '../../adapters/git/resolve-commit.ts';
import { askGit } from '../../adapters/git/run/ask-git.ts';
import { InputError } from '../../domain/errors.ts';
import { sameName } from '../../domain/reference.ts';
import type { Trace } from '../../domain/trace.ts';
import { openRelease } from '../../jobs/trace/open-release.ts';
import { runTrace } from '../../jobs/trace/run-trace.ts';
import { NO_REPORTS } from '../../jobs/verify-local.ts';
import { bar } from '../../report/text.ts';
import { githubAddressOf, variable } from '../config/environment.ts';
import { loadConfig } from '../config/load-config.ts';
import { print, printJson, progress, screen } from '../output.ts';
import { withAnalyser } from '../wiring/analyser.ts';
import { type AudienceOptions, audienceOf, isPublished, lookUpRepository } from '../wiring/audience.ts';
import { type ReportOptions, reportFilesOf, strictly } from '../wiring/reports.ts';
import { connect } from '../wiring/services.ts';

export interface TraceOptions extends AudienceOptions, ReportOptions {
  from?: string;
  to: string;
  ticket?: string[];
  repo: string;
  format?: 'text' | 'markdown' | 'html' | 'csv' | 'json';
  json?: boolean;
  failOn?: 'gaps' | 'review';
}

const RENDERERS = {
  text: async (found: Trace) => (await import('../../report/trace/terminal.ts')).traceAsText(found, screen()),
  markdown: async (found: Trace) => (await import('../../report/trace/markdown.ts')).traceAsMarkdown(found),
  html: async (found: Trace) => (await import('../../report/trace/page.ts')).traceAsPage(found),
  csv: async (found: Trace) => (await import('../../report/trace/csv.ts')).traceAsCsv(found),
};

async function endsOf(repository: Repository, options: TraceOptions): Promise<Pick<Trace, 'from' | 'to'>> {
  const to = { ref: options.to, sha: await commitOf(repository, options.to) };
  if (options.from === undefined) return { from: null, to };
  const from = { ref: options.from, sha: await commitOf(repository, options.from) };
  // An empty report on swapped refs would pass for a clean release.
  if (from.sha !== to.sha && (await askGit(repository, ['merge-base', from.sha, to.sha])) === to.sha)
    throw new InputError(`${from.ref} comes after ${to.ref}. Give the older one to --from.`);
  return { from, to };
}

function fails({ tickets }: Trace, failOn: TraceOptions['failOn']): boolean {
  if (failOn === 'gaps') return tickets.some(({ outcome, error }) => outcome === 'gaps' || error);
  return failOn === 'review' && tickets.some(({ outcome, not_judged }) => outcome !== 'delivered' && !not_judged);
}

export async function trace(options: TraceOptions): Promise<void> {
  const { ticket: keys = [], format = options.json ? 'json' : 'text' } = options;
  if (options.from === undefined && keys.length === 0)
    throw new InputError('Say what to trace: a release with --from REF, or tickets with --ticket KEY.');
  const config = loadConfig();
  const repository = await openLocalRepository(options.repo);
  const [ends, remote] = await Promise.all([endsOf(repository, options), readOrigin(repository)]);
  const origin = remote?.name ?? null;
  const reports = strictly(await reportFilesOf(options, [process.cwd(), repository.root ?? process.cwd()]));
  progress('Reading the history…');
  const { incomplete, ...found } = await withAnalyser(config, async (analyser) => {
    const { github, trackers, markerSecret } = connect(config, analyser);
    const known = await lookUpRepository(config, github, origin);
    const release = await openRelease(repository, ends.to.sha, {
      origin,
      trackers,
      stored: analyser.state.pulls,
      api: typeof known === 'string' ? known : github.repository(known.name),
      markerSecrets: [markerSecret, variable(config.env, 'PR_AGENT_ACTION_SECRET') ?? ''].filter(Boolean),
    });
    const traced = await runTrace(analyser, release, {
      scope: ends.from ? { since: ends.from.sha } : { keys },
      reports: reports ?? NO_REPORTS,
      audience: isPublished(config, options) ? audienceOf(options, origin ?? '', known) : null,
      onProgress: (step, done, all) => progress(`${step} ${bar(done, all, 30)} ${done} of ${all}`),
    });
    const { host } = githubAddressOf(config.env);
    const guessed = remote && sameName(remote.host, host) ? `https://${host}/${remote.name}` : null;
    return { url: typeof known === 'string' ? guessed : known.url, ...traced };
  });
  progress('');
  const name = origin ?? basename(repository.name);
  const result: Trace = { repository: name, ...ends, traced_at: new Date().toISOString(), ...found };
  if (format === 'json') printJson(result);
  else print(await RENDERERS[format](result));
  if (incomplete) process.exitCode = 3;
  else if (fails(result, options.failOn)) process.exitCode = 1;
}
