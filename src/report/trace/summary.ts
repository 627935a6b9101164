import { signalsOf } from '../../analysis/policy/verdict-signals.ts';
import { isMet } from '../../analysis/score.ts';
import { bindingRows, isGap } from '../../domain/outcome.ts';
import type { Trace, TracedCommit, TracedOverride, TracedTicket } from '../../domain/trace.ts';
import { type Category, shortSha, withheldNotices } from '../overview.ts';
import { plural } from '../text.ts';

/** In the order in which a lead should look at them. */
const TICKET_CATEGORIES = {
  gaps: { label: 'Gaps', tone: 'bad' },
  unreadable: { label: 'Could not be read', tone: 'failed' },
  pending: { label: 'Not fully checked', tone: 'open' },
  review: { label: 'Needs a person', tone: 'open' },
  delivered: { label: 'Delivered', tone: 'good' },
  none: { label: 'No criteria stated', tone: 'plain' },
  parent: { label: 'See its children', tone: 'plain' },
  'spec-only': { label: 'Only its spec changed', tone: 'plain' },
} satisfies Record<string, Category>;

export function categoryOfTicket({ error, outcome, not_judged }: TracedTicket): Category {
  return TICKET_CATEGORIES[error ? 'unreadable' : (outcome ?? not_judged ?? 'none')];
}

/** The categories that occur, each with its tickets. */
export function byCategory({ tickets }: Trace): { category: Category; tickets: TracedTicket[] }[] {
  return Object.values(TICKET_CATEGORIES)
    .map((category) => ({ category, tickets: tickets.filter((ticket) => categoryOfTicket(ticket) === category) }))
    .filter((group) => group.tickets.length > 0);
}

export function titleOfTrace({ repository, from, to }: Trace): string {
  const name = ({ ref, sha }: Trace['to']): string => (ref === 'HEAD' || ref === sha ? shortSha(sha) : ref);
  return from ? `${repository}: ${name(from)} to ${name(to)}` : `${repository}: tickets at ${name(to)}`;
}

export const stampOfTrace = ({ to, traced_at }: Trace): string =>
  `Judged at commit ${shortSha(to.sha)} on ${traced_at.slice(0, 10)}.`;

const hasTestResults = ({ tickets }: Trace): boolean =>
  tickets.some(({ criteria }) => criteria.some(({ tested, tests }) => tested || tests.some(({ result }) => result)));

/** The figures that a lead asks for first. */
export function figuresOf(trace: Trace): { value: string; label: string }[] {
  const { tickets, untraced, from } = trace;
  const rows = bindingRows(tickets.flatMap(({ criteria }) => criteria));
  const met = rows.filter(({ status }) => isMet(status));
  const figure = (count: number, one: string, many: string) => ({ value: `${count}`, label: count === 1 ? one : many });
  const delivered = tickets.filter(({ outcome }) => outcome === 'delivered').length;
  const gaps = rows.filter(({ status }) => isGap(status)).length;
  return [
    { value: `${delivered} of ${tickets.filter(({ not_judged }) => !not_judged).length}`, label: 'tickets delivered' },
    { value: `${met.length} of ${rows.length}`, label: 'criteria have evidence' },
    hasTestResults(trace)
      ? figure(met.filter(({ tested }) => tested).length, 'of them passed a test', 'of them passed a test')
      : figure(
          met.filter(({ tests }) => tests.some(({ hollow }) => !hollow)).length,
          'of them has a test',
          'of them have a test',
        ),
    figure(gaps, 'gap', 'gaps'),
    figure(rows.filter(({ status }) => status === 'manual').length, 'needs a person', 'need a person'),
    ...(from ? [figure(untraced.length, 'commit names no ticket', 'commits name no ticket')] : []),
  ];
}

export const figuresLine = (trace: Trace): string =>
  figuresOf(trace)
    .map(({ value, label }) => `${value} ${label}`)
    .join(' · ');

/** A definition of done that names CI puts such a row on every ticket, and none is then delivered. */
function signalNotices({ tickets }: Trace): string[] {
  const open = bindingRows(tickets.flatMap(({ criteria }) => criteria)).filter(({ status }) => status === 'manual');
  const count = open.map(signalsOf).filter(({ ci, reviews }) => ci || reviews).length;
  return count
    ? [`Of the criteria that need a person, ${plural(count, 'is', 'are')} about CI results or reviews.`]
    : [];
}

export function noticesOfTrace(trace: Trace): string[] {
  const hasTests = trace.tickets.some(({ criteria }) => criteria.some(({ tests }) => tests.length > 0));
  const untested = 'No test report says whether the tests pass. `--test-report` reads one.';
  return [
    ...trace.notices,
    ...signalNotices(trace),
    ...withheldNotices(trace.tickets),
    ...(hasTests && !hasTestResults(trace) ? [untested] : []),
  ];
}

/** What a reader must know about a ticket before its rows. */
export function remarksOn({ error, commits, not_judged, parent, unread }: TracedTicket): string[] {
  const paths = unread.slice(0, 3).map(({ path }) => path);
  return [
    ...(error ? [error] : []),
    ...(parent ? [`It is under ${parent}.`] : []),
    ...(commits.length === 0 && !not_judged ? ['No commit names this ticket.'] : []),
    ...(unread.length
      ? [`${plural(unread.length, 'changed file')} could not be read, such as ${paths.join(', ')}.`]
      : []),
  ];
}

/** Without the number that a squash merge appends, which is shown as a link. */
export const bareSubjectOf = ({ subject, pull }: TracedCommit): string => subject.replace(` (#${pull})`, '');

const DID: Record<TracedOverride['verb'], string> = {
  confirm: 'confirmed',
  reject: 'rejected',
  waive: 'waived',
  accept: 'accepted the tickets and their criteria',
  pass: 'passed the check',
};

export function describeOverride({ verb, by, why, pull, criterion, set_aside }: TracedOverride): string {
  const what = `${by} ${DID[verb]}${criterion ? ` criterion ${criterion}` : ''} on #${pull}${why ? `: “${why}”` : ''}.`;
  return set_aside ? `${what} This does not count. ${set_aside}` : what;
}
