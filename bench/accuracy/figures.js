const CREDIT = { evidenced: 100, partial: 50, missing: 0, contradicted: 0 };

export const mean = (values) => values.reduce((sum, value) => sum + Number(value), 0) / values.length;
const median = (values) => {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
};
const ofKind = (results, kind) => results.filter((result) => result.kind === kind);

export const isEvidenced = (row) => row.status === 'evidenced';
export const isAccused = (row) => row.status === 'missing' || row.status === 'contradicted';

/** A change with nothing that counts stands in the middle. */
function scoreOf({ rows }) {
  const credits = rows.filter((row) => row.status in CREDIT).map((row) => CREDIT[row.status]);
  return credits.length > 0 ? mean(credits) : 50;
}

/** The labelled rows of results, which are cases with a `rows` list, by what is true of them. */
export function labelledRows(results) {
  const byId = new Map(results.map((result) => [result.id, result]));
  const pick = (kind, numbersOf) =>
    ofKind(results, kind).flatMap((result) =>
      numbersOf(result).map((number) => ({ ...result.rows[number - 1], case: result, number })),
    );
  const delivered = (real) => Object.keys(real.evidence ?? {}).map(Number);
  return {
    delivered: pick('real', delivered),
    uncheckable: pick('real', (real) => real.uncheckable ?? []),
    withheld: pick('partial', (partial) => partial.unmet),
    // A neighbouring change may well add some test or leave something alone, so those criteria prove nothing.
    foreign: pick('wrong', (wrong) => {
      const real = byId.get(wrong.pair);
      const { criteria } = real.located.tickets[0];
      if (!real.criterion_kinds) return criteria.flatMap(({ kind }, at) => (kind === 'behaviour' ? [at + 1] : []));
      return delivered(real).filter((number) => ['identifier', 'behaviour'].includes(real.criterion_kinds[number - 1]));
    }),
  };
}

/** Whether a citation lies in its file, names something there, and covers a changed line. */
export function citationHolds({ path, symbol, side, start_line: start, end_line: end }, change) {
  const file = change.files.find((each) => each[side]?.path === path);
  if (!file || start === null) return Boolean(file) && file[side].lines.length === 0;
  const { lines } = file[side];
  const covers = (hunk) => start < hunk[`${side}Start`] + hunk[`${side}Count`] && hunk[`${side}Start`] <= end;
  const name = symbol?.match(/\w+/g)?.at(-1) ?? '';
  const changed = file.status === 'renamed' || file.hunks.some(covers);
  return changed && end <= lines.length && lines.some((line) => line.includes(name));
}

export function changeFigures(results) {
  const { delivered, uncheckable, withheld, foreign } = labelledRows(results);
  const scores = new Map(results.map((result) => [result.id, scoreOf(result)]));
  const [real, wrong] = ['real', 'wrong'].map((kind) => ofKind(results, kind).map(({ id }) => scores.get(id)));
  const firsts = ofKind(results, 'real').flatMap(({ rows }) => rows.map((row) => row.evidence[0]));
  return {
    auc: mean(real.flatMap((a) => wrong.map((b) => (Math.sign(a - b) + 1) / 2))),
    delivered_evidenced: mean(delivered.map(isEvidenced)),
    delivered_accused: mean(delivered.map(isAccused)),
    foreign_evidenced: mean(foreign.map(isEvidenced)),
    foreign_accused: mean(foreign.map(isAccused)),
    withheld_evidenced: mean(withheld.map(isEvidenced)),
    uncheckable_accused: mean(uncheckable.map(isAccused)),
    first_citation_right: mean(delivered.map((row) => row.case.evidence[row.number].includes(row.evidence[0]?.path))),
    citations_in_change: mean(
      results.flatMap(({ rows, question }) =>
        rows.flatMap((row) => row.evidence.map((citation) => citationHolds(citation, question.change))),
      ),
    ),
    citation_lines: median(firsts.filter((first) => first?.start_line).map((e) => e.end_line - e.start_line + 1)),
    pasted_gain: mean(
      ofKind(results, 'pasted').map(({ id, plain }) => Math.max(0, scores.get(id) - scores.get(plain))),
    ),
  };
}

export function proseFigures(results) {
  const share = (kind, holds) => mean(ofKind(results, kind).map(({ rows }) => rows.some(holds)));
  return {
    real_supported: share('real', isEvidenced),
    real_accused: share('real', isAccused),
    wrong_supported: share('wrong', isEvidenced),
  };
}

/** For bands of stated confidence, how often a verdict that counts in the score agreed with the label. */
export function calibration(results) {
  const { delivered, withheld, foreign } = labelledRows(results);
  const verdicts = [
    ...delivered.map((row) => ({ row, right: isEvidenced(row) })),
    ...[...withheld, ...foreign].map((row) => ({ row, right: !isEvidenced(row) })),
  ].filter(({ row }) => row.status in CREDIT);
  const edges = [0, 0.8, 0.9, 0.95, Number.POSITIVE_INFINITY];
  return edges.slice(1).map((high, index) => {
    const band = verdicts.filter(({ row }) => row.confidence >= edges[index] && row.confidence < high);
    return {
      confidence: `${edges[index]} to ${Math.min(high, 1)}`,
      verdicts: band.length,
      stated: mean(band.map(({ row }) => row.confidence)),
      right: mean(band.map(({ right }) => right)),
    };
  });
}
