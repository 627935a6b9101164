import { setFlagsFromString } from 'node:v8';
import { openLocalRepository, resolveRange } from '../../adapters/git/local.ts';
import { warmServers } from '../../adapters/git/read-change.ts';
import type { Repository } from '../../adapters/git/repository.ts';
import { withHead } from '../../adapters/git/with-head.ts';
import { InputError } from '../../domain/errors.ts';
import type { VerificationRecord } from '../../domain/record.ts';
import { readLocalRules } from '../../jobs/gather/local-rules.ts';
import { renderMarkdown } from '../../report/markdown.ts';
import { renderVerification } from '../../report/terminal.ts';
import { type Config, loadConfig } from '../config/load-config.ts';
import { print, printJson, progress, screen } from '../output.ts';
import { parsePullArgument } from '../pull-key.ts';
import { withAnalyser } from '../wiring/analyser.ts';
import { commitsCheckedOut, type ReportOptions, reportFilesOf, strictly } from '../wiring/reports.ts';
import type { TicketOptions } from '../wiring/ticket.ts';

export interface VerifyOptions extends TicketOptions, ReportOptions {
  pr?: string;
  repo?: string;
  base?: string;
  head?: string;
  uncommitted?: boolean;
  exclude?: string[];
  failOn?: 'gaps' | 'review';
  failUnder?: number;
  force?: boolean;
  publish?: boolean;
  showPrompts?: boolean;
  json?: boolean;
  format?: 'text' | 'markdown' | 'json';
}

interface Verified {
  record: VerificationRecord;
  notices: string[];
  repositoryUrl: string | null;
}

/**
 * Our patterns are large and most run only a few times, so optimising them costs more than it saves. Code that is
 * loaded after a flag has changed cannot use its bytecode.
 */
function compilePatternsQuickly(): void {
  setFlagsFromString('--no-regexp-optimization --no-regexp-peephole-optimization');
}

async function verifyCommit(
  config: Config,
  options: VerifyOptions,
  repository: Repository,
  head?: string,
): Promise<Verified> {
  const range = await resolveRange(repository, { ...options, head });
  const rules = await readLocalRules(repository);
  const record = await withAnalyser(config, async (analyser) => {
    // The servers start on another core while the rest of the program loads and the ticket is read.
    await warmServers(repository, range, { symbols: analyser.symbols, exclude: options.exclude });
    const [{ verifyLocal }, { ticketsOfChange }] = await Promise.all([
      import('../../jobs/verify-local.ts'),
      import('../wiring/ticket.ts'),
    ]);
    compilePatternsQuickly();
    const change = { repository, range, rules, head: options.head };
    const { tickets, ownText } = await ticketsOfChange(config, options, change);
    const exclude = [...(options.exclude ?? []), ...ownText];
    const reports = strictly(await reportFilesOf(options, [process.cwd(), repository.root ?? process.cwd()]));
    return verifyLocal(analyser, { ...options, ...change, tickets, exclude, reports });
  });
  const empty =
    'The head adds no commit to the base, so there is no change to check. Commit your work on a branch, or add `--uncommitted` or `--base`.';
  return { record, notices: range.baseSha === range.headSha ? [empty] : [], repositoryUrl: null };
}

async function verifyHere(config: Config, options: VerifyOptions): Promise<Verified> {
  if (options.publish) throw new InputError('--publish needs a pull request to write to. Use it with --pr.');
  const repository = await openLocalRepository(options.repo ?? '.');
  if (!options.uncommitted) return verifyCommit(config, options, repository, options.head);
  return withHead(repository, undefined, (work) => verifyCommit(config, options, work.repository, work.head));
}

async function verifyRemote(config: Config, pr: string, options: VerifyOptions): Promise<Verified> {
  const { force = false, publish } = options;
  const reference = parsePullArgument(pr);
  const [{ connect }, { previewPull, publishPull }] = await Promise.all([
    import('../wiring/services.ts'),
    import('../../jobs/pull/by-hand.ts'),
  ]);
  const source = strictly(await reportFilesOf(options, [process.cwd()]));
  const reportsByHand = { files: source && { source, commits: await commitsCheckedOut() } };
  return withAnalyser(config, async (analyser) => {
    const services = { ...connect(config, analyser), reportsByHand };
    const run = publish
      ? await publishPull(services, reference, force ? { cause: 'rerun' } : { cause: 'event' })
      : null;
    for (const refusal of run?.refused ?? []) analyser.log.warn({}, refusal);
    return previewPull(services, reference, force && !run?.record, run?.record);
  });
}

function fails({ verification_result }: VerificationRecord, { failOn, failUnder }: VerifyOptions): boolean {
  const { outcome, compliance_score: score } = verification_result;
  if (failOn === 'gaps' && outcome === 'gaps') return true;
  if (failOn === 'review' && outcome !== 'delivered') return true;
  return failUnder !== undefined && (score === null || score < failUnder);
}

export async function verify(options: VerifyOptions): Promise<void> {
  const config = loadConfig();
  progress('Checking the change…');
  const format = options.json ? 'json' : options.format;
  const run = (using: Config) =>
    options.pr === undefined ? verifyHere(using, options) : verifyRemote(using, options.pr, options);
  if (options.showPrompts) return (await import('./show-prompts.ts')).showPrompts(config, run, format === 'json');
  const { record, notices, repositoryUrl } = await run(config);
  progress('');
  if (format === 'json') printJson(record);
  else if (format === 'markdown')
    print(
      renderMarkdown({ record, notices, repositoryUrl, withheld: new Map(), since: null }, Number.POSITIVE_INFINITY),
    );
  else print(renderVerification(record, notices, screen()));
  if (fails(record, options)) process.exitCode = 1;
}
