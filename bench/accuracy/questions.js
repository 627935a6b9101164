import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { ROOT } from './product.js';

const CACHE = join(ROOT, '.cache/accuracy');

/** `use` runs while the case's repository exists, and so may read more of it. */
async function readQuestion(item, product, symbols, use) {
  const file = item.ticketFile();
  const { key, title, type, description, asks } = product.ticketFromFile(file.name, file.text);
  if (asks.length !== (item.criteria_count ?? asks.length))
    throw new Error(`${item.id}: read ${asks.length} criteria, but the labels are for ${item.criteria_count}.`);
  const ticket = { key, title, type, description, criteria: product.numberCriteria(key, asks) };
  // One name for all of a repository's cases lets them share outlines.
  const gitDir = join(CACHE, `work-${process.pid}`);
  try {
    const range = item.commit(gitDir);
    const repository = { ...(await product.openLocalRepository(gitDir)), name: item.repo };
    const { change, readRelated } = await product.gatherChange(repository, range, { symbols });
    return await use({ tickets: [ticket], change, signals: { ci: null, reviews: null } }, readRelated);
  } finally {
    rmSync(gitDir, { recursive: true, force: true });
  }
}

/** Maps the cases one after another. `each` gets a case, and a function that reads its question for a callback. */
export async function withEachChange(cases, product, each) {
  const dataDir = join(CACHE, `symbols-${process.pid}`);
  const symbols = product.createSymbolService({ dataDir, isolation: 'none' });
  const results = [];
  try {
    for (const item of cases) results.push(await each(item, (use) => readQuestion(item, product, symbols, use)));
  } finally {
    await symbols.close();
    rmSync(dataDir, { recursive: true, force: true });
  }
  return results;
}

/**
 * Gives each case the question that a local `pr-agent verify` would put to the engine. Reading takes most of the time,
 * so questions are kept on disk, and with `cached` the last ones are used again.
 */
export function withQuestions(cases, product, { cached }) {
  mkdirSync(join(CACHE, 'questions'), { recursive: true });
  return withEachChange(cases, product, async (item, read) => {
    const path = join(CACHE, 'questions', encodeURIComponent(item.id));
    if (!(cached && existsSync(path))) writeFileSync(path, await read(serialize));
    return { ...item, question: deserialize(readFileSync(path)) };
  });
}
