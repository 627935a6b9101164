import { textOf } from '../formats/lines.ts';
import { stepOf } from '../outline/gherkin.ts';
import { isWritten, topicOf } from '../outline/topics.ts';
import { type Table, wordCount } from '../outline/tree.ts';
import { isStruck, joinPhrases, type Phrase, phraseOf } from './phrase.ts';

const BOOKKEEPING =
  /^(?:#|id|no\.?|nr\.?|n°|ref|key|ac ?(?:#|id|no\.?)|prio(?:rity|rität|rité|ridad)?|moscow|status|state|done|met|pass(?:ed)?|pass ?\/ ?fail|qa|tested|verified(?: by)?|owner|assignee|notes?|comments?|remarks?|estimate|points)\??$/i;
const ID_OR_TICK = /^(?:(?:[A-Z]{1,4}[- ]?)?\d{1,3}(?:\.\d+)?\.?|[^\p{L}\p{N}]*|\[[ xX]\]|\([/x]\))$/u;
const COLUMN_NAME = /^(?:criteri(?:on|a)|requirement|description|scenario|given|when|then)$/i;

/** The table names criteria in its own header, so it needs no heading. */
export function namesCriteria(table: Table): boolean {
  return table.header.some((name) => name.length > 12 && isWritten(topicOf(name)));
}

/** What a bug report's table expects. A cell of a word or two means nothing without its row. */
export function expectedColumn({ header, rows }: Table): Phrase[] {
  const column = header.findIndex((name) => topicOf(name) === 'expected');
  return rows.map((row) => phraseOf(row[column] ?? [])).filter(({ text }) => wordCount(text) > 2);
}

/** One phrase a row, without the columns that only keep the books. */
export function rowPhrases(table: Table): Phrase[] {
  const first = table.rows[0]?.map(textOf) ?? [];
  const typedHeader =
    table.header.length === 0 &&
    first.every((name) => BOOKKEEPING.test(name) || COLUMN_NAME.test(name) || topicOf(name));
  const [header, rows] = typedHeader ? [first, table.rows.slice(1)] : [table.header, table.rows];
  const numbered = rows.every((row) => ID_OR_TICK.test(textOf(row[0] ?? [])));
  const counts = (column: number): boolean =>
    !BOOKKEEPING.test(header[column] ?? '') &&
    !(column === 0 && numbered && (!header[0] || topicOf(header[0]) === 'criteria'));
  return rows.flatMap((row) => {
    const longest = row
      .filter((_, column) => counts(column))
      .sort((a, b) => b.reduce((n, s) => n + s.text.length, 0) - a.reduce((n, s) => n + s.text.length, 0))[0];
    if (!longest || isStruck(longest)) return [];
    const cells = row.map((cell, column): Phrase => {
      const phrase = phraseOf(counts(column) ? cell : []);
      if (!/[\p{L}\p{N}]/u.test(phrase.text)) return { text: '', code: [] };
      const name = header[column] ?? '';
      const keyword = !name.includes(' ') && stepOf(name) && stepOf(phrase.text) !== stepOf(name);
      return keyword ? { ...phrase, text: `${name} ${phrase.text}` } : phrase;
    });
    return [joinPhrases(cells, header.some((name) => stepOf(name)) ? ' ' : ' – ')];
  });
}
