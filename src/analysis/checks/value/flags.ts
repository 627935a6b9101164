import { withoutAsides } from '../../criterion/clauses.ts';
import { STRING, withoutSentences } from '../../locate/node-text.ts';
import type { Statement } from '../../locate/statements.ts';
import { asCode } from '../../rules/result.ts';
import type { Answer, LocatedCriterion } from '../check.ts';
import { nameOfStatement, placeOfStatement } from '../flaw-at.ts';

const FLAG = /(?<![\w-])(?:--[a-z][a-z\d-]*[a-z\d]|-[a-zA-Z](?![\w-]))/g;

export const flagsOf = (wording: string): string[] => [...new Set(withoutAsides(wording).match(FLAG))];

/** The flags that a line gives or declares. Those in a sentence are only spoken of. */
function flagsGiven(text: string): string[] {
  const strings = (text.match(STRING) ?? []).filter((each) => /^.(?:[a-z][\w.-]* ){0,2}-/.test(each));
  return strings.flatMap((each) => each.match(FLAG) ?? []);
}

/** Many parsers make a flag from a name, as `--dry-run` from `dry_run` or `"dry-run"`. */
function namesFlag({ facts, text }: Statement, flag: string): boolean {
  const name = flag.replace(/^-+/, '').replaceAll('-', '[-_]?');
  return new RegExp(flag.startsWith('--') ? name : `["']${name}["']|\\bshort\\b`, 'i').test(
    facts.length > 0 ? withoutSentences(text) : text,
  );
}

export function compareFlag(flag: string, { added, parsed, code }: LocatedCriterion): Answer {
  const { statements } = added;
  if (statements.some(({ text }) => flagsGiven(text).includes(flag))) return 'agrees';
  const others = flagsOf(parsed.wording).filter((each) => each.startsWith('--') !== flag.startsWith('--'));
  const paired = statements.find(({ text }) => flagsGiven(text).some((each) => others.includes(each)));
  const rival = paired && flagsGiven(paired.text).find((each) => !flag.startsWith('--') && !each.startsWith('--'));
  if (paired && rival) {
    const reason = `${nameOfStatement(paired)} has ${asCode(rival)}, but the criterion says ${asCode(flag)}.`;
    return { kind: 'value', ...placeOfStatement(paired), status: 'contradicted', reason };
  }
  const mention = statements.find(({ text }) => text.match(FLAG)?.includes(flag));
  if (!mention || statements.some((each) => namesFlag(each, flag))) return null;
  const sources = code.files.filter((file) => code.roleOf(file) === 'code');
  if (sources.some(({ lines }) => lines.some((line) => line.includes(flag) && flagsGiven(line).includes(flag))))
    return null;
  const reason = `${asCode(flag)} is only mentioned in a text of ${nameOfStatement(mention)}: no changed code declares or passes it.`;
  return { kind: 'words-only', ...placeOfStatement(mention), status: 'manual', reason };
}
