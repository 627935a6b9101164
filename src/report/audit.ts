import type { Audit, AuditedPull } from '../domain/audit.ts';
import type { Hold } from '../domain/check.ts';
import { type Screen, wrap } from './screen.ts';
import { bar, clip, plural, visible } from './text.ts';

/** For each cause, its heading and what a team can do about it. Those about the change itself come first. */
export const HOLDS: Record<Hold, [heading: string, advice: string]> = {
  contradicted: ['contradict a criterion', ''],
  gaps: ['leave a gap', 'Read a few: where the verdict is wrong, `/confirm N` would have settled it.'],
  'low-score': ['score under min_score', ''],
  review: ['have criteria that need a person', "Another maintainer's approval of the last commit settles those."],
  'earlier-only': ['have evidence only from earlier pull requests', ''],
  unagreed: ['deliver only part of their ticket, or change its criteria', 'Another maintainer agrees with `/accept`.'],
  unchecked: ['have criteria that could not be checked', ''],
  unscored: ['have only criteria that need a person', '`/confirm N` settles those.'],
  'no-criteria': ['link a ticket that states no criteria', '`definition_of_done` gives every ticket some.'],
  unreadable: ['link a ticket that is missing or forbidden', ''],
  'no-ticket': ['link no ticket', '`require_ticket: false` lets these through.'],
};

const BANDS = [100, 80, 60, 40, 20, 0];
const CRITERIA_SHOWN = 3;

const share = (part: number, whole: number): string => (whole ? ` (${Math.round((100 * part) / whole)}%)` : '');
const counted = (count: number, text: string): string => `${String(count).padStart(4)}  ${text}`;

function funnel({ totals }: Audit): string[] {
  const { skipped, failed, tried, with_ticket, with_criteria } = totals;
  return [
    ...(skipped ? [counted(skipped, 'are skipped by author or label')] : []),
    ...(failed ? [counted(failed, 'could not be tried')] : []),
    counted(with_ticket, `of ${tried} link a ticket${share(with_ticket, tried)}`),
    counted(with_criteria, `of those state criteria${share(with_criteria, with_ticket)}`),
  ];
}

function spread({ pulls }: Audit, { paint }: Screen): string[] {
  const scores = pulls.flatMap(({ score }) => score ?? []).sort((a, b) => a - b);
  if (scores.length === 0) return [];
  const bands = BANDS.map((least, index) => {
    const above = BANDS[index - 1] ?? 101;
    const count = scores.filter((score) => score >= least && score < above).length;
    return `${(index ? `${least}–${above - 1}` : '100').padStart(7)}  ${bar(count, scores.length, 30)} ${count}`;
  });
  return [paint('bold', `Scores, with a median of ${scores[Math.floor((scores.length - 1) / 2)]}`), ...bands];
}

function details({ number, title, score, unmet }: AuditedPull, screen: Screen): string[] {
  const line = (text: string): string => clip(visible(text), screen.width);
  const worstFirst = unmet.toSorted((a, b) => Number(a.status === 'partial') - Number(b.status === 'partial'));
  const more = unmet.length - CRITERIA_SHOWN;
  return [
    line(`      #${number}  score ${score}  ${title}`),
    ...worstFirst
      .slice(0, CRITERIA_SHOWN)
      .map(({ status, text }) => screen.paint('dim', line(`          ${status}: ${text}`))),
    ...(more > 0 ? [screen.paint('dim', `          and ${more} more`)] : []),
  ];
}

/** Where the change itself falls short, the criteria say how, and an unreadable ticket has its reason. */
function listing(pulls: readonly AuditedPull[], screen: Screen): string[] {
  if (pulls.every(({ stopped }) => stopped && ['contradicted', 'gaps', 'low-score'].includes(stopped.cause)))
    return pulls.flatMap((pull) => details(pull, screen));
  if (pulls.every(({ stopped }) => stopped?.cause === 'unreadable'))
    return pulls.flatMap(({ number, stopped }) => wrap(`#${number}  ${stopped?.reason}`, '      ', screen));
  return wrap(pulls.map(({ number }) => `#${number}`).join(' '), '      ', screen);
}

function group(text: string, pulls: readonly AuditedPull[], screen: Screen): string[] {
  const [first = '', ...rest] = wrap(text, '      ', screen);
  return pulls.length ? [counted(pulls.length, first.trimStart()), ...rest, ...listing(pulls, screen)] : [];
}

function stops({ pulls, totals: { stopped, tried }, min_score }: Audit, screen: Screen): string[][] {
  const title = `${min_score === null ? 'Enforce' : `With min_score ${min_score}, enforce`} would have stopped ${stopped} of ${tried}${share(stopped, tried)}`;
  const groups = Object.entries(HOLDS).map(([hold, [heading, advice]]) =>
    group(
      `${heading}. ${advice}`,
      pulls.filter((pull) => pull.stopped?.cause === hold),
      screen,
    ),
  );
  return [[screen.paint('bold', title)], ...groups];
}

function caveats({ pulls, notices }: Audit, screen: Screen): string[][] {
  const errors = [...new Set(pulls.flatMap(({ error }) => error ?? []))];
  const keyed = pulls.filter(({ unmapped }) => unmapped.length);
  const hint = `name a key such as ${keyed[0]?.unmapped[0]}. If those are tickets, set up their tracker: for Jira, set JIRA_SERVER_URL and JIRA_API_TOKEN.`;
  return [
    ...errors.map((text) =>
      group(
        `could not be tried: ${text}`,
        pulls.filter(({ error }) => error === text),
        screen,
      ),
    ),
    group(hint, keyed, screen),
    ...notices.map((notice) => wrap(notice, '', screen)),
    wrap(
      'Tickets were read as they are today, and no command was counted. `pr-agent verify --pr` shows one in full.',
      '',
      screen,
    ),
  ];
}

export function titleOfAudit({ repository, pulls }: Audit): string {
  const [newest, oldest] = [pulls[0], pulls.at(-1)].map((pull) => pull?.merged_at.slice(0, 10));
  if (!newest) return `${repository}: no merged pull request was found.`;
  return `${repository}: the last ${plural(pulls.length, 'merged pull request')}, ${oldest} to ${newest}`;
}

export function renderAudit(audit: Audit, screen: Screen): string {
  const title = titleOfAudit(audit);
  if (audit.pulls.length === 0) return title;
  return [
    [screen.paint('bold', title), ...funnel(audit)],
    spread(audit, screen),
    ...stops(audit, screen),
    ...caveats(audit, screen),
  ]
    .filter((lines) => lines.length)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}
