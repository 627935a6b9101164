import { isBinding } from '../domain/ticket.ts';
import type { TicketVerdicts, UnaskedChange, Verdict } from '../domain/verdict.ts';
import { isTelling } from './criterion/query.ts';
import type { LocatedChange } from './locate/locate.ts';
import type { Passage } from './locate/passages.ts';
import { isLiveTest } from './locate/related-test.ts';
import { BARS } from './rules/context.ts';
import { asCode } from './rules/result.ts';
import { unaskedEdits } from './unasked-edits.ts';

const MOST_UNEXPLAINED = 50;
const DEFINITIONS = new Set(['function', 'method', 'class', 'constructor', 'struct', 'interface', 'enum']);
const IDENTIFIER = /[\p{L}_$][\p{L}\p{N}_$]*/gu;

const keyOf = (path: string, symbol: string | null | undefined): string => `${path}\0${symbol}`;
const identifiersIn = ({ added, removed }: Passage): string[] =>
  [...added, ...removed]
    .map(({ text }) => text)
    .join(' ')
    .match(IDENTIFIER) ?? [];

/** Changed functions and types that share no telling word with a ticket, and neither use nor are used by one that does. */
function idleSymbols({ index, tickets }: LocatedChange, rows: readonly Verdict[]): UnaskedChange[] {
  const source = index.passages.filter(({ role, medium }) => role === 'code' && medium === 'code');
  const terms = tickets.flatMap(({ whole }) => whole.filter(isTelling).map(({ term }) => term));
  const sharing = new Set<Passage>();
  for (const term of terms) for (const passage of index.places(term).keys()) sharing.add(passage);
  const served = new Set([
    ...[...sharing].map(({ file, symbol }) => keyOf(file.path, symbol?.name)),
    ...rows
      .filter(({ status }) => status !== 'missing')
      .flatMap(({ evidence }) => evidence.map(({ path, symbol }) => keyOf(path, symbol))),
  ]);
  const serving = source.filter(({ file, symbol }) => served.has(keyOf(file.path, symbol?.name)));
  const idle = source.filter(
    ({ file, symbol }) =>
      symbol?.name && DEFINITIONS.has(symbol.kind ?? '') && !served.has(keyOf(file.path, symbol.name)),
  );
  if (idle.length === 0) return [];
  const used = new Set(serving.flatMap(identifiersIn));
  const offered = new Set(
    serving.flatMap(({ symbol }) => (symbol?.change === 'added' ? [symbol.name?.split('.').at(-1)] : [])),
  );
  const rest = new Map<string, UnaskedChange>();
  for (const passage of idle) {
    const name = passage.symbol?.name ?? '';
    const key = keyOf(passage.file.path, name);
    if (used.has(name.split('.').at(-1) ?? '') || identifiersIn(passage).some((each) => offered.has(each)))
      served.add(key);
    rest.set(key, { path: passage.file.path, symbol: name });
  }
  return [...rest].filter(([key]) => !served.has(key)).map(([, symbol]) => symbol);
}

/** What the change does that serves no criterion, with what is most likely to do harm first. */
export function unexplainedSymbols(located: LocatedChange, verdicts: readonly TicketVerdicts[]): UnaskedChange[] {
  const rows = verdicts.flatMap(({ criteria }) => criteria);
  if (!rows.some(({ origin }) => origin === 'stated')) return [];
  const edits = unaskedEdits(located.question.change.files, located.question.tickets, rows);
  const listed = new Set(edits.map(({ path, symbol }) => keyOf(path, symbol)));
  const symbols = idleSymbols(located, rows).filter(({ path, symbol }) => !listed.has(keyOf(path, symbol)));
  return [...edits, ...symbols].slice(0, MOST_UNEXPLAINED);
}

export function adviceOn({ key, criteria }: TicketVerdicts, fit: number, { index }: LocatedChange): string[] {
  const statuses = criteria
    .filter(({ origin, basis }) => origin === 'stated' && basis === 'match')
    .map(({ status }) => status);
  if (
    fit < BARS.unrelated &&
    statuses.includes('missing') &&
    !criteria.some(({ origin, status, evidence }) => origin === 'stated' && status !== 'missing' && evidence.length > 0)
  )
    return [`Nothing in this change matches ${asCode(key)}. Is it the right ticket?`];
  const answered = criteria.some(
    ({ origin, status, evidence }) => !isBinding(origin) && status === 'evidenced' && evidence[0]?.role === 'code',
  );
  return answered && !index.passages.some(isLiveTest) ? [`No test came with the change for ${asCode(key)}.`] : [];
}
