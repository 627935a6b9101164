import type { Change } from '../../domain/change.ts';
import type { Prompt } from '../../domain/model.ts';
import type { TreeSearch } from '../../domain/tree.ts';
import type { Verdict } from '../../domain/verdict.ts';
import { codebaseOf } from '../code/codebase.ts';
import { chooseCode } from './choose-code.ts';
import { notesOnCode } from './code-notes.ts';
import { asData, type CriteriaGroup, describeTicket, otherCriteria } from './criteria-groups.ts';
import { type DiffFile, sendableFiles } from './diff-lines.ts';
import { Neighbours } from './neighbours.ts';
import { excerptsNamed } from './requested-code.ts';
import type { ShownCode } from './shown-code.ts';
import { verdictPrompt } from './verdict-prompt.ts';
import { searchesAround, searchesForNames } from './wanted-code.ts';

/** Kept free for the instructions and the notes. */
const FIXED_BYTES = 6000;
const LEAST_CODE_BYTES = 2000;

/** What is shown with a group of criteria. It holds no line number and no commit, so a rebase keeps it. */
export interface ReviewContext extends CriteriaGroup {
  text: string;
  shown: ShownCode;
  files: ReadonlyMap<string, DiffFile>;
  /** Every changed line that could serve the criteria is shown. */
  whole: boolean;
  /** Files outside the diff that would add to it. */
  searches(): TreeSearch[];
}

/** A check's finding against the code, which a model may set aside only with a quote. */
export const isDoubted = ({ flaw, status }: Verdict): boolean => flaw !== null || status === 'contradicted';

/** `names` are the symbols and files that the model has asked for. `bytes` bounds the whole request. */
export function reviewContextOf(
  group: CriteriaGroup,
  change: Change,
  bytes: number,
  names: readonly string[] = [],
): ReviewContext {
  const files = sendableFiles(change);
  const code = codebaseOf(change);
  const neighbours = new Neighbours(code, files);
  const ticket = describeTicket(group.ticket);
  const words = Buffer.byteLength(
    [ticket, ...group.rows.map(({ text }) => text), ...otherCriteria(group.ticket, group.rows)].join(),
  );
  // In whole thousands, so that a small edit to the ticket seldom changes the code that fits.
  const room = Math.max(bytes - FIXED_BYTES - Math.ceil(words / 1000) * 1000, LEAST_CODE_BYTES);
  const requested = names.map((name) => ({ name, excerpts: excerptsNamed(name, files, neighbours) }));
  const choice = chooseCode(
    group.rows,
    { files, neighbours },
    requested.flatMap(({ excerpts }) => excerpts),
    room,
  );
  const { shown } = choice;
  const { notes, whole } = notesOnCode(choice, { change, files, neighbours });
  const replies = requested.map(({ name, excerpts: [first] }) => {
    const outcome = !first
      ? 'was not found in the files that may be searched'
      : shown.has(first)
        ? 'is shown'
        : 'did not fit';
    return `You asked for ${asData(name)}, which ${outcome}.`;
  });
  const last = names.length > 0 ? ['You cannot ask again.'] : [];
  const text = ['# Ticket', ticket, '', '# Code', String(shown), '', '# Notes', ...notes, ...replies, ...last].join(
    '\n',
  );
  const searches = () => [...searchesForNames(names, code), ...searchesAround(choice.centre, code, neighbours)];
  return { ...group, text, shown, files, whole, searches };
}

/** A criterion with what the checks and the test reports found about it. The engine's own verdict is not told. */
export function describeCriterion(row: Verdict, { files }: ReviewContext): string {
  const file = row.flaw && files.get(row.flaw.path);
  const line = file?.lines[file.places.head[row.flaw?.line ?? 0] ?? -1];
  const where = file && line ? ` at ${JSON.stringify(line.text.trim())} in ${JSON.stringify(file.path)}` : '';
  // A reason may name what stands in a file that is never sent.
  const isTellable = [row.flaw ?? [], row.evidence].flat().every(({ path }) => files.has(path));
  const doubt = isDoubted(row) ? [`  doubt: ${asData(isTellable ? row.reason : 'A check found a flaw.')}${where}`] : [];
  const tests = row.tests.flatMap(({ name, path, result }) =>
    result && files.has(path) ? `  test ${asData(name)}: ${result}` : [],
  );
  const coverage = row.executed === false ? ['  no test ran its code'] : [];
  return [asData(row.text), ...doubt, ...tests, ...coverage].join('\n');
}

export function promptAbout(rows: readonly Verdict[], context: ReviewContext): Prompt {
  const criteria = rows.map((row) => `Criterion ${row.number}: ${describeCriterion(row, context)}`);
  return verdictPrompt(context.text, criteria, otherCriteria(context.ticket, rows));
}
