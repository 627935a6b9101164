import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { pastedCases } from './commits.js';
import { DELIVERY_DEFAULTS, deliveryCases, printDelivery } from './delivery-cases.js';
import { calibration, changeFigures, proseFigures } from './figures.js';
import { fitMatching, fitWeights, sourceOf } from './fit.js';
import { openMirror, requireClones } from './mirror.js';
import { fail, printTable } from './output.js';
import { loadProduct, ROOT } from './product.js';
import { withQuestions } from './questions.js';
import { fromMirror, readLines } from './real-changes.js';
import { crossedStories } from './stories.js';

const USAGE = 'Usage: npm run bench:accuracy -- --mirror DIR [--only TEXT] [--cached] [--fit]';
const SETS = {
  changes: changeFigures,
  prose: proseFigures,
  'further-changes': changeFigures,
  'further-prose': proseFigures,
};

function readOptions() {
  const options = {
    mirror: { type: 'string' },
    only: { type: 'string', default: '' },
    fit: { type: 'boolean' },
    cached: { type: 'boolean' },
  };
  try {
    const { values } = parseArgs({ options });
    if (values.fit && values.only) fail('--fit needs every case: leave out --only.');
    return values.mirror ? values : fail(USAGE);
  } catch (error) {
    return fail(`${error.message}\n${USAGE}`);
  }
}

function readCases(only) {
  const cases = Object.keys(SETS).flatMap((set) =>
    readLines(join(ROOT, `bench/data/${set}.jsonl`)).map((item) => ({ ...item, set })),
  );
  const chosen = cases.filter(({ repo }) => repo.includes(only));
  return chosen.length > 0 ? chosen : fail(`No case is of a repository with "${only}" in its name.`);
}

// A model judge is measured on the stories and the near misses.
if (process.argv.some((argument) => /^--(model|save-requests|answers)\b/.test(argument))) {
  await import('./model.js');
  process.exit();
}

const options = readOptions();
const mirror = openMirror(options.mirror);
const listed = readCases(options.only);
requireClones(listed, mirror);
const product = await loadProduct();
const pasted = pastedCases(
  listed.filter(({ set }) => set === 'changes'),
  mirror,
);
console.error(`Reading ${listed.length + pasted.length} changes. All of them take about ten minutes.`);
const real = [...listed, ...pasted].map((item) => fromMirror(item, mirror));
const deliveries = options.only ? [] : deliveryCases({ ...DELIVERY_DEFAULTS, mirror: options.mirror });
const asked = await withQuestions([...real, ...deliveries], product, options);
const cases = [...asked, ...crossedStories(asked)].map((item) => ({ ...item, located: product.locate(item.question) }));

const model = options.fit ? fitWeights(cases, product) : product.WEIGHTS;
if (options.fit) writeFileSync(join(ROOT, 'src/analysis/locate/weigh/weights.ts'), sourceOf(model));
const judged = (modelFor) =>
  cases.map((item) => ({ ...item, rows: product.verdictsFrom(item.located, modelFor(item)).tickets[0].criteria }));
const repositoriesOf = (items) => [...new Set(items.map(({ repo }) => repo))];
const shipped = judged(() => model);
// With `--only` there are no other repositories to fit on.
const without = options.only
  ? null
  : new Map(
      repositoriesOf(cases).map((name) => [
        name,
        { ...model, ...fitMatching(cases.filter(({ repo }) => repo !== name)) },
      ]),
    );
const leftOut = without && judged(({ repo }) => without.get(repo));

printDelivery(shipped, {});
for (const [name, figuresOf] of Object.entries(SETS)) {
  const inSet = (results) => results.filter(({ set }) => set === name);
  if (inSet(cases).length === 0) continue;
  const each = repositoriesOf(inSet(cases)).map((repository) => [
    repository.split('/')[1],
    figuresOf(inSet(leftOut ?? shipped).filter(({ repo }) => repo === repository)),
  ]);
  const overall = { shipped: figuresOf(inSet(shipped)), ...(leftOut && { 'left out': figuresOf(inSet(leftOut)) }) };
  printTable(name, { ...overall, ...Object.fromEntries(each) });
}
const bands = calibration((leftOut ?? shipped).filter(({ set }) => SETS[set] === changeFigures));
printTable(
  'confidence on real changes',
  Object.fromEntries(bands.map(({ confidence, ...figures }) => [confidence, figures])),
);
