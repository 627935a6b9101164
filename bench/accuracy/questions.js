import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { commitCase } from './commits.js';
import { ticketFileOf } from './ticket-files.js';

/** Gives each case the question that a local `pr-agent verify` would put to the engine. */
export async function withQuestions(cases, mirror, product) {
  const scratch = mkdtempSync(join(tmpdir(), 'pr-agent-accuracy-'));
  const symbols = product.createSymbolService({ dataDir: scratch, isolation: 'none' });
  const asked = [];
  try {
    for (const item of cases) {
      const file = ticketFileOf(item, mirror);
      const { key, title, type, description, asks } = product.ticketFromFile(file.name, file.text);
      if (asks.length !== (item.criteria_count ?? asks.length))
        throw new Error(`${item.id}: read ${asks.length} criteria, but the labels are for ${item.criteria_count}.`);
      const gitDir = join(scratch, item.id);
      const headSha = commitCase(item, file.criteria, mirror, gitDir);
      const repository = await product.openLocalRepository(gitDir);
      const change = await product.readChange(repository, { baseSha: item.base, headSha }, { symbols });
      const ticket = { key, title, type, description, criteria: product.numberCriteria(key, asks) };
      asked.push({ ...item, question: { tickets: [ticket], change, signals: { ci: null, reviews: null } } });
      rmSync(gitDir, { recursive: true });
    }
  } finally {
    await symbols.close();
    rmSync(scratch, { recursive: true, force: true });
  }
  return asked;
}
