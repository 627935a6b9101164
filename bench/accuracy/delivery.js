import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { faultFigures, isMiss, nearFigures, nearRows, storyFigures, storyRows } from './delivery-figures.js';
import { openMirror, requireClones } from './mirror.js';
import { printRow, printTable } from './output.js';
import { loadProduct, ROOT } from './product.js';
import { withQuestions } from './questions.js';
import { fromMirror, nearCases, readLines } from './real-changes.js';
import { storyCases } from './stories.js';

const DATA = join(ROOT, 'bench/data');

const { values: options } = parseArgs({
  options: {
    stories: { type: 'string', default: join(DATA, 'stories') },
    near: { type: 'string', default: join(DATA, 'near.jsonl') },
    mirror: { type: 'string' },
    only: { type: 'string', default: '' },
    cached: { type: 'boolean' },
    misses: { type: 'boolean' },
    rows: { type: 'boolean' },
  },
});
const isChosen = ({ id }) => id.includes(options.only);

/** Near misses are edits to real changes, and so need the mirror. */
function chosenNearCases() {
  if (!options.mirror) return [];
  const mirror = openMirror(options.mirror);
  const cases = nearCases(readLines(options.near).filter(isChosen), readLines(join(DATA, 'changes.jsonl')));
  requireClones(cases, mirror);
  return cases.map((item) => fromMirror(item, mirror));
}

const product = await loadProduct();
const cases = [...storyCases(options.stories).filter(isChosen), ...chosenNearCases()];
const results = (await withQuestions(cases, product, options)).map((item) => ({
  ...item,
  rows: product.verifyCriteria(item.question).tickets[0].criteria,
}));
const [stories, near] = ['stories', 'near'].map((name) => results.filter(({ set }) => set === name));

for (const row of [...storyRows(stories), ...nearRows(near)])
  if (options.rows || (options.misses && isMiss(row))) printRow(row);
if (stories.length > 0) {
  const each = [...new Set(stories.map(({ repo }) => repo))].map((name) => [
    name,
    storyFigures(stories.filter(({ repo }) => repo === name)),
  ]);
  printTable('stories', { all: storyFigures(stories), ...Object.fromEntries(each) });
  printTable('fault', faultFigures(storyRows(stories)));
}
if (near.length > 0) {
  printTable('near misses', { all: nearFigures(near) });
  printTable('fault', faultFigures(nearRows(near)));
}
