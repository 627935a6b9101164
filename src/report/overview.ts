import { outcomeOf } from '../domain/outcome.ts';
import type { ShownTicket, TracedRow } from '../domain/trace.ts';
import type { Evidence } from '../domain/verdict.ts';
import { citationsOf, STATUS_WORDS, tally } from './wording.ts';

// Words for reports on many tickets at once: a trace, and the page of an audit.

export type Tone = 'bad' | 'failed' | 'open' | 'good' | 'plain';

/** One bar of a chart, and one filter. */
export interface Category {
  label: string;
  tone: Tone;
}

export function statusWordsOf({ status, later }: TracedRow): string {
  if (status !== 'missing') return STATUS_WORDS[status];
  return later ? 'Removed later' : 'Not found';
}

/** Where a row points. Evidence that a later commit removed is cited as it was. */
export const placesOf = (row: TracedRow): Evidence[] => (row.later ? row.evidence.slice(0, 3) : citationsOf(row));

export const fileAndLineOf = ({ path, start_line }: Evidence): string => (start_line ? `${path}:${start_line}` : path);

export const describePlace = (place: Evidence): string =>
  [place.symbol, fileAndLineOf(place)].filter(Boolean).join(' in ');

/** Its citation says all that its reason would. */
export const isPlainTick = ({ status, later, evidence }: TracedRow): boolean =>
  status === 'evidenced' && !later && evidence.length > 0;

export const shortSha = (sha: string): string => sha.slice(0, 7);

/** Such as "2 gaps · 3 of 5 criteria have evidence", or what stands in its place. */
export function countsOf({ criteria, error }: ShownTicket): string {
  if (error) return '';
  const [outcome, ...counts] = tally(criteria);
  return (outcomeOf(criteria) === 'gaps' ? [outcome, ...counts] : counts).join(' · ');
}

export function withheldNotices(tickets: readonly ShownTicket[]): string[] {
  const settings = [...new Set(tickets.flatMap(({ withheld_by }) => withheld_by ?? []))];
  return settings.map((setting) => {
    const count = new Set(tickets.flatMap(({ key, withheld_by }) => (withheld_by === setting ? key : []))).size;
    const subject = count === 1 ? 'One ticket is shown without its' : `${count} tickets are shown without their`;
    const orOption = setting.endsWith('quote_restricted')
      ? ''
      : ', or `--audience private` if the report stays private';
    return `${subject} words and code, because this report may be published. To show them, use the setting \`${setting}\`${orOption}.`;
  });
}

/** Addresses on the repository's site, or null where it has none. Files are those of commit `judged`. */
export function siteOf(url: string | null, judged: string) {
  const at = (path: string): string | null => url && `${url}/${path}`;
  const file = (path: string, sha = judged): string | null =>
    at(`blob/${sha}/${path.split('/').map(encodeURIComponent).join('/')}`);
  return {
    file,
    ticket: ({ url: own, path }: ShownTicket & { path?: string }) => own ?? (path ? file(path) : null),
    commit: (sha: string) => at(`commit/${sha}`),
    pull: (number: number) => at(`pull/${number}`),
    /** Removed lines are in no commit that the site has. */
    lines({ path, side, start_line, end_line, commit_sha }: Evidence): string | null {
      const address = side === 'head' ? file(path, commit_sha) : null;
      return address && start_line ? `${address}#L${start_line}-L${end_line ?? start_line}` : address;
    },
  };
}

export type Site = ReturnType<typeof siteOf>;
