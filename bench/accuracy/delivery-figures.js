import { isAccused, isEvidenced, mean } from './figures.js';

const isFlagged = (row) => isAccused(row) || row.status === 'partial';

/** The rows of stories that have a label: every scored row of a right change, and the broken rows of a sloppy one. */
export function storyRows(results) {
  return results.flatMap((result) =>
    result.rows
      .filter(({ number }) =>
        result.fault === 'none' ? !result.unscored.includes(number) : result.broken.includes(number),
      )
      .map((row) => ({ ...row, case: result, broken: result.fault !== 'none' })),
  );
}

/** The row that each near miss is about, with the same row `before` the edit. */
export function nearRows(results) {
  return results
    .filter(({ kind }) => kind === 'near')
    .map((result) => ({
      ...result.rows[result.criterion - 1],
      case: result,
      broken: result.fault !== 'none',
      before: results.find(({ id }) => id === result.change).rows[result.criterion - 1],
    }));
}

export function storyFigures(results) {
  const rows = storyRows(results);
  const [right, broken] = [rows.filter((row) => !row.broken), rows.filter((row) => row.broken)];
  return {
    right_evidenced: mean(right.map(isEvidenced)),
    right_flagged: mean(right.map(isFlagged)),
    broken_evidenced: mean(broken.map(isEvidenced)),
    broken_flagged: mean(broken.map(isFlagged)),
  };
}

export function nearFigures(results) {
  const rows = nearRows(results);
  const broken = rows.filter((row) => row.broken);
  return {
    original_evidenced: mean(rows.map(({ before }) => isEvidenced(before))),
    broken_evidenced: mean(broken.filter(({ before }) => isEvidenced(before)).map(isEvidenced)),
    broken_flagged: mean(broken.map(isFlagged)),
    harmless_kept: mean(rows.filter((row) => !row.broken).map(({ before, status }) => before.status === status)),
  };
}

/** For each kind of fault, how many broken criteria there are, and how many of them kept their tick. */
export function faultFigures(rows) {
  const broken = rows.filter((row) => row.broken && isEvidenced(row.before ?? { status: 'evidenced' }));
  const faults = [...new Set(broken.map((row) => row.case.fault))].sort();
  const count = (some) =>
    Object.fromEntries(faults.map((fault) => [fault, some.filter((row) => row.case.fault === fault).length]));
  return { broken: count(broken), 'still evidenced': count(broken.filter(isEvidenced)) };
}

/** Whether a row is not what its label asks for. */
export function isMiss(row) {
  return row.broken ? !isFlagged(row) : !isEvidenced(row);
}

/** How sure each sort of verdict says that it is, and how often it is right. */
export function confidenceFigures(rows) {
  const all = rows.flatMap((row) => (row.before ? [row, row.before] : [row]));
  const figures = (some, isRight) => ({
    verdicts: some.length,
    stated: mean(some.map(({ confidence }) => confidence)),
    right: mean(some.map(isRight)),
  });
  const ticks = (wanted) =>
    figures(
      all.filter(({ strength }) => strength === wanted),
      ({ broken }) => !broken,
    );
  return {
    matched: ticks('matched'),
    checked: ticks('checked'),
    flaw: figures(
      all.filter(({ flaw }) => flaw),
      ({ broken }) => Boolean(broken),
    ),
  };
}
