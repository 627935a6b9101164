import { createHash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { DELIVERY_OPTIONS, deliveryCases, printDelivery } from './delivery-cases.js';
import { fail, printTable } from './output.js';
import { loadProduct } from './product.js';
import { withEachChange } from './questions.js';
import { requestName, savedModel } from './saved-model.js';

const USAGE = `Usage: npm run bench:accuracy -- [--model PROVIDER/NAME] [--save-requests DIR] [--answers FILE]
  [--mirror DIR] [--half SEED] [--price INPUT,OUTPUT] [--only TEXT] [--misses]`;
const NO_CACHE = { get: async () => null, set: async () => {} };

function readOptions() {
  const texts = ['model', 'save-requests', 'answers', 'half', 'price'].map((name) => [name, { type: 'string' }]);
  try {
    return parseArgs({ options: { ...DELIVERY_OPTIONS, ...Object.fromEntries(texts) } }).values;
  } catch (error) {
    return fail(`${error.message}\n${USAGE}`);
  }
}

/** Every near miss, and every other story in an order that the seed shuffles within each ticket's right and sloppy changes. */
function halved(cases, seed) {
  const placeOf = ({ id, fault }) =>
    [
      fault === 'none',
      id.replace(/[^/]*$/, ''),
      createHash('sha256')
        .update(seed + id)
        .digest('hex'),
    ].join();
  const stories = cases.filter(({ set }) => set === 'stories').sort((a, b) => (placeOf(a) < placeOf(b) ? -1 : 1));
  return [...stories.filter((_, index) => index % 2 === 0), ...cases.filter(({ set }) => set !== 'stories')];
}

function costOf(results, price) {
  const sum = (read) => results.reduce((total, result) => total + read(result), 0);
  const [input, output] = ['input_tokens', 'output_tokens'].map((name) => sum(({ usage }) => usage[name]));
  const [inputPrice, outputPrice] = price?.split(',').map(Number) ?? [];
  const cost = (input * inputPrice + output * outputPrice) / 1e6;
  const total = {
    requests: sum(({ usage }) => usage.requests),
    input,
    output,
    cost,
    seconds: sum((each) => each.seconds),
  };
  const each = Object.entries(total).map(([name, value]) => [name, value / results.length]);
  return { total, 'a change': Object.fromEntries(each) };
}

const options = readOptions();
const product = await loadProduct();
// Only the flag names a model here, so that no variable sends a benchmark's worth of requests by accident.
const config = product.loadConfig({ ...process.env, PR_AGENT_MODEL: options.model ?? 'openai/saved' });
const real = options.model && (await product.openModel(config).catch((error) => fail(error.message)));
const folder = options['save-requests'];
const saved = savedModel({ answers: options.answers, folder, real });
const { max_tokens_per_pr: maxTokens, max_prompt_tokens: maxPromptTokens } = config.settings.model;

const cases = options.half ? halved(deliveryCases(options), options.half) : deliveryCases(options);
const results = await withEachChange(cases, product, async (item, read) => {
  const requests = [];
  const model = { ...saved, ask: (prompt, tokens) => requests.push(requestName(prompt)) && saved.ask(prompt, tokens) };
  return read(async (question, readRelated) => {
    const given = product.verifyCriteria(question);
    const started = performance.now();
    const access = { model, cache: NO_CACHE, maxTokens, maxPromptTokens, readRelated };
    const { findings } = await product.askModelForVerdicts(question, given, access);
    for (const note of findings.recommendations.filter((text) => text.startsWith('The model judge')))
      if (options.misses) console.error(`${item.id}: ${note}`);
    const seconds = (performance.now() - started) / 1000;
    return { ...item, rows: findings.tickets[0].criteria, usage: findings.model_usage, seconds, requests };
  });
});

// Beside the folder and not in it, since a case's name gives its label away.
if (folder)
  writeFileSync(
    `${join(folder, '.')}.json`,
    JSON.stringify(Object.fromEntries(results.map(({ id, requests }) => [id, requests])), null, 1),
  );
if (real || options.answers) printDelivery(results, options);
printTable('tokens, cost and time', costOf(results, options.price));
if (saved.unanswered.size > 0)
  console.log(
    `${saved.unanswered.size} requests have no answer. The default engine's verdicts stand for their criteria.`,
  );
