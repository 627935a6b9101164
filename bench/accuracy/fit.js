import { nearRows, storyRows } from './delivery-figures.js';
import { isEvidenced } from './figures.js';

const RIDGE = 1;
const ROUNDS = 15;

const dot = (a, b) => a.reduce((sum, value, at) => sum + value * b[at], 0);

/** Gauss-Jordan elimination of a positive definite system, whose last column is the right-hand side. */
function solve(rows) {
  rows.forEach((pivot, at) => {
    for (const row of rows.filter((each) => each !== pivot)) {
      const factor = row[at] / pivot[at];
      for (const column of row.keys()) row[column] -= factor * pivot[column];
    }
  });
  return rows.map((row, at) => row.at(-1) / row[at]);
}

/** Ridge logistic regression by Newton's method. If `balanced`, both outcomes weigh the same, however many samples each has. */
export function regress(samples, { balanced = true } = {}) {
  const names = Object.keys(samples[0].features);
  const positives = samples.filter(({ truth }) => truth).length;
  const points = samples.map(({ features, truth }) => ({
    x: [1, ...names.map((name) => features[name])],
    y: Number(truth),
    weight: balanced ? samples.length / 2 / (truth ? positives : samples.length - positives) : 1,
  }));
  let weights = points[0].x.map(() => 0);
  for (let round = 0; round < ROUNDS; round++) {
    const system = weights.map((value, row) => [
      ...weights.map((_, column) => (row === column ? RIDGE / 10 : 0)),
      (RIDGE / 10) * value,
    ]);
    for (const { x, y, weight } of points) {
      const chance = 1 / (1 + Math.exp(-dot(x, weights)));
      system.forEach((row, at) => {
        for (const column of x.keys()) row[column] += weight * chance * (1 - chance) * x[at] * x[column];
        row[x.length] += weight * (chance - y) * x[at];
      });
    }
    const step = solve(system);
    weights = weights.map((value, at) => value - step[at]);
  }
  return Object.fromEntries(['bias', ...names].map((name, at) => [name, Number(weights[at].toFixed(2))]));
}

/** Criteria of a ticket's own change that matching has to decide, because no rule does. */
function supportSamples({ kind, evidence = {}, unmet = [], located }) {
  const numbers = { real: Object.keys(evidence), partial: unmet }[kind] ?? [];
  return numbers
    .map((number) => located.tickets[0].searches[number - 1])
    .filter(({ possible, parsed }) => possible && parsed.kind === 'behaviour')
    .map(({ support }) => ({ features: support, truth: kind === 'real' }));
}

function aloneSamples({ kind, located }) {
  return located.tickets[0].searches
    .filter(({ possible, parsed }) => possible && parsed.kind === 'behaviour' && parsed.criterion.origin === 'stated')
    .map(({ alone }) => ({ features: alone, truth: kind === 'real' }));
}

/** The ticks that right and sloppy changes get, in the numbers in which they come. */
function deliverySamples(results, product) {
  const ofSet = (name) => results.filter(({ set }) => set === name);
  return [...storyRows(ofSet('stories')), ...nearRows(ofSet('near')).flatMap((row) => [row, row.before])]
    .filter((row) => isEvidenced(row) && row.basis === 'match')
    .map(({ strength, broken }) => ({ features: product.deliveryFeatures(strength), truth: !broken }));
}

/** The engine's weights, from cases that have been located. */
export function fitWeights(cases, product) {
  const weights = { ...product.WEIGHTS, ...fitMatching(cases) };
  const results = cases
    .filter(({ set }) => set === 'stories' || set === 'near')
    .map((item) => ({ ...item, rows: product.verdictsFrom(item.located, weights).tickets[0].criteria }));
  return { ...weights, delivery: regress(deliverySamples(results, product), { balanced: false }) };
}

/** All weights but those of a tick's confidence. Near misses repeat the real changes, and are left out. */
export function fitMatching(all) {
  const cases = all.filter(({ set }) => set !== 'near');
  const pairs = cases.filter(({ kind }) => kind === 'real' || kind === 'wrong');
  const fitOf = (sort) =>
    regress(
      pairs
        .map(({ kind, located }) => ({ features: located.tickets[0].fit[sort], truth: kind === 'real' }))
        .filter(({ features }) => features),
    );
  return {
    stated: fitOf('stated'),
    prose: fitOf('prose'),
    alone: regress(pairs.flatMap(aloneSamples)),
    support: regress(cases.flatMap(supportSamples)),
  };
}

/** The text of `src/analysis/locate/weigh/weights.ts`. */
export function sourceOf(model) {
  const lines = Object.entries(model).flatMap(([part, weights]) => [
    `  ${part}: {`,
    ...Object.entries(weights).map(([name, weight]) => `    ${name}: ${weight},`),
    '  },',
  ]);
  const head = [
    "import type { MatchWeights } from './chance.ts';",
    '',
    '/** Written by `npm run bench:accuracy -- --fit`. */',
  ];
  return [...head, 'export const WEIGHTS: MatchWeights = {', ...lines, '};', ''].join('\n');
}
