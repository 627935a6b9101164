import { InputError } from '../../domain/errors.ts';
import type { Ticket, TicketGrade } from '../../domain/ticket.ts';
import { trackerOf } from '../../domain/tracker.ts';
import type { Analyser } from '../../jobs/analyser.ts';
import { analyseTicket } from '../../jobs/ticket/analyse-ticket.ts';
import { renderAnalysis } from '../../report/terminal.ts';
import { type Config, loadConfig } from '../config/load-config.ts';
import { print, printJson, screen } from '../output.ts';
import { withAnalyser } from '../wiring/analyser.ts';
import { loadTicket, type TicketOptions } from '../wiring/ticket.ts';

export interface AnalyzeOptions extends TicketOptions {
  force?: boolean;
  publish?: boolean;
  json?: boolean;
}

const ONLY_JIRA = '--publish writes to Jira only. Use it with --ticket and a Jira key.';

async function publish(config: Config, analyser: Analyser, ticket: Ticket, grade: TicketGrade): Promise<void> {
  const [{ connect }, { keepTicketComment }] = await Promise.all([
    import('../wiring/services.ts'),
    import('../../jobs/ticket/ticket-job.ts'),
  ]);
  const services = connect(config, analyser);
  const { comments } = trackerOf(services.trackers, ticket.key);
  if (!comments) throw new InputError(ONLY_JIRA);
  const pulls = await analyser.state.progress.list(ticket.key);
  const wrote = await keepTicketComment(services, comments, { ticket, grade, pulls, asked: true });
  process.stderr.write(`The comment on ${ticket.key} ${wrote ? 'was written' : 'is already current'}.\n`);
}

export async function analyze(options: AnalyzeOptions): Promise<void> {
  const config = loadConfig();
  const fromFile = options.ticketFile !== undefined;
  if (options.publish && fromFile) throw new InputError(ONLY_JIRA);
  const ticket = await loadTicket(config, options);
  const record = await withAnalyser(config, async (analyser) => {
    const analysis = await analyseTicket(analyser, ticket, { force: options.force ?? false, fromFile });
    if (options.publish) await publish(config, analyser, ticket, analysis.analysis_result);
    return analysis;
  });
  if (options.json) printJson(record);
  else print(renderAnalysis(record, screen()));
}
