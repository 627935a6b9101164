import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { ROOT } from './product.js';

const CACHE = join(ROOT, '.cache/accuracy');

async function readQuestion(item, product, symbols) {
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
    const change = await product.gatherChange(repository, range, { symbols });
    return { tickets: [ticket], change, signals: { ci: null, reviews: null } };
  } finally {
    rmSync(gitDir, { recursive: true, force: true });
  }
}

/**
 * Gives each case the question that a local `pr-agent verify` would put to the engine. Reading takes most of the time,
 * so questions are kept on disk, and with `cached` the last ones are used again.
 */
export async function withQuestions(cases, product, { cached }) {
  mkdirSync(join(CACHE, 'questions'), { recursive: true });
  const dataDir = join(CACHE, `symbols-${process.pid}`);
  const symbols = product.createSymbolService({ dataDir, isolation: 'none' });
  const asked = [];
  try {
    for (const item of cases) {
      const path = join(CACHE, 'questions', encodeURIComponent(item.id));
      if (!(cached && existsSync(path))) writeFileSync(path, serialize(await readQuestion(item, product, symbols)));
      asked.push({ ...item, question: deserialize(readFileSync(path)) });
    }
  } finally {
    await symbols.close();
    rmSync(dataDir, { recursive: true, force: true });
  }
  return asked;
}
