import { join } from 'node:path';
import {
  confidenceFigures,
  faultFigures,
  isMiss,
  nearFigures,
  nearRows,
  storyFigures,
  storyRows,
} from './delivery-figures.js';
import { openMirror, requireClones } from './mirror.js';
import { printRow, printTable } from './output.js';
import { ROOT } from './product.js';
import { fromMirror, nearCases, readLines } from './real-changes.js';
import { storyCases } from './stories.js';

const DATA = join(ROOT, 'bench/data');

export const DELIVERY_OPTIONS = {
  stories: { type: 'string', default: join(DATA, 'stories') },
  near: { type: 'string', default: join(DATA, 'near.jsonl') },
  mirror: { type: 'string' },
  only: { type: 'string', default: '' },
  cached: { type: 'boolean' },
  misses: { type: 'boolean' },
  rows: { type: 'boolean' },
};

export const DELIVERY_DEFAULTS = Object.fromEntries(
  Object.entries(DELIVERY_OPTIONS).map(([name, option]) => [name, option.default]),
);

/** The stories, and the near misses if there is a mirror, since those are edits to real changes. */
export function deliveryCases(options) {
  const isChosen = ({ id }) => id.includes(options.only);
  const stories = storyCases(options.stories).filter(isChosen);
  if (!options.mirror) return stories;
  const mirror = openMirror(options.mirror);
  const near = nearCases(readLines(options.near).filter(isChosen), readLines(join(DATA, 'changes.jsonl')));
  requireClones(near, mirror);
  return [...stories, ...near.map((item) => fromMirror(item, mirror))];
}

export function printDelivery(results, options) {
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
  if (stories.length > 0) printTable('confidence', confidenceFigures([...storyRows(stories), ...nearRows(near)]));
}
