import { rowsOf } from '../../analysis/score.ts';
import { changesSince } from '../../analysis/summarise.ts';
import { GITHUB_LIMIT, type Report, renderMarkdown } from '../../report/markdown.ts';
import { ensureComment } from '../publish/ensure-comment.ts';
import { writeMarker } from '../publish/marker.ts';
import { type Decision, decideWrite, type Said } from '../publish/publish-rule.ts';
import { type PullMarker, saidOf } from '../publish/pull-marker.ts';
import { markedComments, pullThread } from '../publish/pull-thread.ts';
import type { Services } from '../services.ts';
import { isOutage, type Linked } from './linked-tickets.ts';
import { type PullView, placeOf } from './read-pull.ts';

export interface CommentNews {
  report: Omit<Report, 'notices'>;
  linked: Linked;
  /** A maintainer asked by other means than a command. */
  forced: boolean;
}

function decideFirst({ rules, memory }: PullView, { linked }: CommentNews): Decision {
  const hold = (reason: string): Decision => ({ write: false, reason });
  const criteria = linked.tickets.flatMap((ticket) => ticket.criteria);
  if (memory.quiet) return hold('predates-installation');
  // The broken file may well say `comment: never`.
  if (rules.broken !== null) return hold('settings-broken');
  if (!linked.tickets.some(({ ticket }) => ticket)) return hold('no-ticket');
  const wanted =
    rules.comment === 'always' ||
    memory.ledger.rulings.length > 0 ||
    criteria.some(({ origin }) => origin === 'stated');
  return wanted ? { write: true, reason: 'first' } : hold('no-stated-criteria');
}

function decideComment(
  { settings }: Services,
  view: PullView,
  news: CommentNews,
  exists: boolean,
  said: Said,
): Decision {
  if (view.rules.comment === 'never') return { write: false, reason: 'comments-off' };
  // A good report is worth more than news of an outage, which the check gives.
  if (news.linked.tickets.some(isOutage)) return { write: false, reason: 'ticket-unreadable' };
  if (!exists) return decideFirst(view, news);
  if (!view.said) return { write: true, reason: 'marker-unreadable' };
  return news.forced ? { write: true, reason: 'asked' } : decideWrite(view.said, said, settings.notifications);
}

/** Keeps the pull request's one comment current, under the publish rule. Returns whether it wrote. */
export async function publishComment(services: Services, view: PullView, news: CommentNews): Promise<boolean> {
  const { state, log, markerSecret } = services;
  const { ledger, quoted } = view.memory;
  const { record, withheld } = news.report;
  const listed = markedComments(view.comments, 'report');
  const said = saidOf(record, withheld, ledger.asked);
  const decision = decideComment(services, view, news, listed.length > 0, said);
  let wanted = null;
  if (decision.write) {
    const marker = writeMarker(
      {
        said,
        ledger: {
          ...ledger,
          seen: ledger.seen?.map((seen) =>
            news.linked.tickets.some(({ key, ticket, withheldBy }) => key === seen.ticket && ticket && !withheldBy)
              ? seen
              : { ...seen, text: '' },
          ),
        },
        quoted,
      } satisfies PullMarker,
      placeOf(view.pull),
      markerSecret,
    );
    const since = view.said && {
      score: view.said.score,
      changes: changesSince(view.said.rows, rowsOf(record.verification_result)),
    };
    const body = renderMarkdown({ ...news.report, since, notices: news.linked.help }, GITHUB_LIMIT - marker.length);
    wanted = { body, marker };
  }
  await ensureComment(pullThread(view.api, view.pull.number, 'report'), listed, wanted);
  log.info({ pr: view.key, ...decision }, 'comment');
  await (decision.write ? state.stats.wrote('pr_comment') : state.stats.suppressed('pr_comment', decision.reason));
  return decision.write;
}
