import { median } from '../speed/figures.js';
import { EXTENSIONS, sample } from './samples.js';

const ROUNDS = 15;
const WARM_PER_ROUND = 20;

async function timed(service, request, source) {
  const started = performance.now();
  const outline = await service.outline({ repository: 'bench', ...request });
  if (outline.source !== source || outline.symbols.length === 0) throw new Error(`Expected symbols from ${source}.`);
  return performance.now() - started;
}

/** The three ways take turns, so that a busy moment of the machine falls on all of them. */
async function measure(createService, dataDir, extension) {
  const [fresh, warm, hits] = [[], [], []];
  const service = createService({ dataDir });
  await timed(service, sample(extension, 0), 'lsp');
  for (let round = 0; round < ROUNDS; round++) {
    const once = createService({ dataDir, isolation: 'request' });
    const started = performance.now();
    await timed(once, { ...sample(extension, round), useCache: false }, 'lsp');
    await once.close();
    fresh.push(performance.now() - started);
    for (let call = 0; call < WARM_PER_ROUND; call++)
      warm.push(await timed(service, { ...sample(extension, warm.length), useCache: false }, 'lsp'));
    for (let call = 0; call < WARM_PER_ROUND; call++) hits.push(await timed(service, sample(extension, 0), 'cache'));
  }
  await service.close();
  return [fresh, warm, hits].map(median);
}

const ratio = (what, slow, fast, target) => ({
  what,
  value: `${(slow / fast).toFixed(1)}× (${slow.toFixed(2)} ms / ${fast.toFixed(2)} ms)`,
  target: `≥ ${target}×`,
  met: slow / fast >= target,
});

export async function measureSpeed(createService, dataDir) {
  const results = [];
  for (const extension of EXTENSIONS) {
    const [fresh, warm, hit] = await measure(createService, dataDir, extension);
    results.push(ratio(`.${extension}: warm server against a fresh process`, fresh, warm, 20));
    results.push(ratio(`.${extension}: cache hit against a warm server`, warm, hit, 5));
  }
  return results;
}
