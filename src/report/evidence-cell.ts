import type { Evidence, Verdict } from '../domain/verdict.ts';
import { placeLabel, placeLink, type TableContext, urlOf } from './citations.ts';
import { code, link, sentence } from './markdown-text.ts';
import { testNote } from './test-note.ts';
import { clip } from './text.ts';
import { citationsOf, STATUS_WORDS, STRENGTH_WORDS } from './wording.ts';

/** How much fits: rows of a table, and characters of a cell. */
export interface Room {
  rows: number;
  characters: number;
  links: boolean;
}

/** The reason with its cited names as links, then the citations that it does not name. */
function reasonWithLinks(row: Verdict, context: TableContext, room: Room): string {
  const unnamed = citationsOf(row);
  const cite = (evidence: Evidence, label: string): string =>
    link(code(clip(label, 80)), room.links ? urlOf(evidence, context) : null);
  const reason = sentence(clip(row.reason, room.characters), (name) => {
    const index = context.repositoryUrl
      ? unnamed.findIndex(({ symbol, path }) => name === symbol || name === path)
      : -1;
    const [named] = index < 0 ? [] : unnamed.splice(index, 1);
    return named ? cite(named, name) : code(name);
  });
  const label = (evidence: Evidence): string =>
    context.repositoryUrl ? (evidence.symbol ?? evidence.path) : placeLabel(evidence);
  const rest = unnamed
    .filter((evidence) => evidence.role !== 'test' || evidence === row.evidence[0] || !testNote(row))
    .filter((evidence, index) => unnamed.findIndex((other) => label(other) === label(evidence)) === index)
    .map((evidence) => cite(evidence, label(evidence)));
  return `${reason || STATUS_WORDS[row.status]}${rest.length && room.links ? ` See ${rest.join(', ')}.` : ''}`;
}

/** Why the row fell as it did, then the line of its flaw, or the test or the strength that stands behind its tick. */
export function evidenceCell(row: Verdict, context: TableContext, room: Room): string {
  const { flaw, strength, tested } = row;
  const note = room.links ? testNote(row) : '';
  return [
    reasonWithLinks(row, context, room),
    flaw && room.links && placeLink({ path: flaw.path, start_line: flaw.line }, context),
    note && `${tested ? '🧪 ' : ''}${sentence(note)}`,
    strength && !(note && tested) && `<sub>${STRENGTH_WORDS[strength]}</sub>`,
  ]
    .filter(Boolean)
    .join(' ');
}
