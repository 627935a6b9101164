import { parseArgs } from 'node:util';
import { DELIVERY_OPTIONS, deliveryCases, printDelivery } from './delivery-cases.js';
import { loadProduct } from './product.js';
import { withQuestions } from './questions.js';

const { values: options } = parseArgs({ options: DELIVERY_OPTIONS });
const product = await loadProduct();
const results = (await withQuestions(deliveryCases(options), product, options)).map((item) => ({
  ...item,
  rows: product.verifyCriteria(item.question).tickets[0].criteria,
}));
printDelivery(results, options);
