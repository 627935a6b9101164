import { rowsOf } from '../analysis/score.ts';
import type { Basis, Strength, Verdict } from '../domain/verdict.ts';
import { placeLink, type TableContext } from './citations.ts';
import { code, codeInProse, fenced, plain, sentence } from './markdown-text.ts';
import { clip, plural } from './text.ts';
import { ICONS, STATUS_WORDS } from './wording.ts';

/** Keeps the reply under GitHub's size limit. */
const MOST_ROWS = 20;

const BASES: Record<Basis, string> = {
  match: "The criterion's words and names were looked for in the changed code, which was then checked for flaws.",
  rule: 'A fixed rule for this kind of criterion decided it.',
  test: "CI's test reports decided it.",
  model: 'A model read the code, and its quotes were checked against that code.',
  person: 'A maintainer decided it.',
  'earlier-pr': 'It was carried over from a pull request that has merged.',
};

const STRENGTHS: Record<Strength, string> = {
  matched: 'Only words and symbols stand behind this tick, so read the logic yourself.',
  checked: "The code's values, conditions or names were compared with the ticket's, and agree.",
  judged: 'A model found that the logic delivers it.',
  tested: 'A test about it asserts something, and passed.',
};

function lookedAt(row: Verdict, context: TableContext): string[] {
  const label = row.status === 'missing' ? 'Nearest code' : 'Code';
  const places = row.evidence.slice(0, 5).map((evidence) => {
    const symbol = evidence.symbol ? `${codeInProse(clip(evidence.symbol, 80))} at ` : '';
    return `${label}: ${symbol}${placeLink(evidence, context)}${evidence.side === 'base' ? ' (removed)' : ''}`;
  });
  const tests = row.tests
    .slice(0, 5)
    .map(
      ({ name, result, hollow }) =>
        `Test: ${codeInProse(clip(name, 120))}, ${result ?? 'with no report'}${hollow ? ', but it proves nothing' : ''}`,
    );
  return [...places, ...tests];
}

function explainRow(row: Verdict, context: TableContext): string {
  const title = `**${ICONS[row.status]} ${row.number}: ${STATUS_WORDS[row.status]}**`;
  if (!row.text)
    return `${title}\n\nThe ticket is withheld here. \`pr-agent verify --pr\` shows why to whoever may read it.`;
  const { flaw, strength, overruled, evidence, executed } = row;
  const lines = [
    `Why: ${sentence(clip(row.reason, 600), codeInProse)}`,
    `How: ${BASES[row.basis]}${strength ? ` ${STRENGTHS[strength]}` : ''}`,
    overruled && `Without that, it would be ${code(overruled)}.`,
    flaw && `Flaw: ${code(flaw.kind)} at ${placeLink({ path: flaw.path, start_line: flaw.line }, context)}`,
    ...lookedAt(row, context),
    executed !== null && (executed ? 'The tests ran the cited code.' : 'No test ran the cited code.'),
    `Confidence: ${Math.round(100 * row.confidence)}%`,
  ];
  const excerpt = evidence[0]?.excerpt;
  const list = lines.flatMap((line) => (line ? `- ${line}` : [])).join('\n');
  return [`${title} · ${plain(clip(row.text, 300))}`, list, ...(excerpt?.length ? [fenced(excerpt)] : [])].join('\n\n');
}

/** The reply to `/explain`, for the criteria with these ids. */
export function renderExplanation(context: TableContext, ids: readonly string[]): string {
  const { verification_result: result, base_sha, commit_sha } = context.record;
  const rows = rowsOf(result).filter(({ id }) => ids.includes(id));
  const unread = result.unread.length ? `, but for ${plural(result.unread.length, 'file')} that could not be read` : '';
  return [
    ...rows.slice(0, MOST_ROWS).map((row) => explainRow(row, context)),
    ...(rows.length === 0 ? ['The ticket no longer has that criterion.'] : []),
    ...(rows.length > MOST_ROWS ? [`Ask again by number for the other ${rows.length - MOST_ROWS}.`] : []),
    `<sub>Looked at all that changed from ${code(base_sha.slice(0, 7))} to ${code(commit_sha.slice(0, 7))}${unread}. If this is wrong: \`/reject N why\` or \`/confirm N\`.</sub>`,
  ].join('\n\n');
}
