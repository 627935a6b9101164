import { judge, useChanges } from '../support.js';

const changeOf = useChanges();

const [RATES, ZONES] = ['By weight\n', 'By country\n'];
const BASE = { 'docs/shiping/rates.txt': RATES, 'docs/shiping/zones.txt': ZONES, 'notes.txt': 'Notes\n' };
const HALF = { 'docs/shiping/rates.txt': null, 'docs/shipping/rates.txt': RATES };
const WHOLE = { ...HALF, 'docs/shiping/zones.txt': null, 'docs/shipping/zones.txt': ZONES };
const FOLDER = 'The folder `docs/shiping` is renamed to `docs/shipping`';

test.each([
  [FOLDER, 'evidenced', WHOLE],
  [FOLDER, 'partial', HALF],
  [FOLDER, 'missing', { 'docs/shipping/folder.txt': 'The shiping folder is renamed to shipping\n' }],
  ['Rename shiping/ to shipping/.', 'evidenced', WHOLE],
  ['Move notes.txt into the docs folder', 'evidenced', { 'notes.txt': null, 'docs/notes.txt': 'Notes\n' }],
  ['`notes.txt` should be renamed to `NOTES.txt`', 'evidenced', { 'notes.txt': null, 'NOTES.txt': 'Rewritten\n' }],
  ['`notes.txt` is renamed to `todo.txt`', 'missing', { 'notes.txt': null, 'done.txt': 'Notes\n' }],
  ['`notes.txt` is renamed to `todo.txt`', 'missing', { 'todo.txt': 'Notes\n' }],
  [`${FOLDER} and lists the new carriers`, 'manual', WHOLE],
])('"%s" is %s after %j', async (text, status, files) => {
  expect(judge({ title: 'Tidy names', criteria: [text] }, await changeOf(BASE, files)).statuses).toEqual([status]);
});
