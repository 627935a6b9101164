export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export async function timed(work) {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

/**
 * The median of each side's figures. The sides take turns, and turns at going first, so that a busy moment of the
 * machine falls on all of them. The first `warmUps` rounds do not count.
 */
export async function inTurns(sides, { rounds, warmUps = 1 }) {
  const figures = new Map(sides.map((side) => [side, []]));
  for (let round = 0; round < warmUps + rounds; round++) {
    for (const side of round % 2 ? sides.toReversed() : sides) figures.get(side).push(await side(round));
  }
  return sides.map((side) => median(figures.get(side).slice(warmUps)));
}

/** `atMost` or `atLeast` is the target, if there is one. */
export function ratio(what, [ours, theirs], unit, { atMost, atLeast } = {}) {
  const times = ours / theirs;
  return {
    what,
    value: `${times.toFixed(2)}× (${Math.round(ours)} / ${Math.round(theirs)} ${unit})`,
    target: (atMost && `≤ ${atMost}×`) ?? (atLeast && `≥ ${atLeast}×`),
    met: times <= (atMost ?? Infinity) && times >= (atLeast ?? 0),
  };
}
