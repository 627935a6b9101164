import { cpus, loadavg, totalmem } from 'node:os';
import { parseArgs } from 'node:util';

const ROWS = [
  'push',
  'verify',
  'trace',
  'deliveries',
  'files',
  'limits',
  'reports',
  'history',
  'workers',
  'requests',
  'judge',
  'memory',
  'peer',
];

function readArguments() {
  const options = { mirror: { type: 'string' }, peer: { type: 'string' }, rounds: { type: 'string' } };
  try {
    const { values, positionals } = parseArgs({ allowPositionals: true, options });
    const rounds = values.rounds === undefined ? undefined : Number(values.rounds);
    const countable = rounds === undefined || (Number.isInteger(rounds) && rounds > 0);
    if (countable && positionals.every((name) => ROWS.includes(name)))
      return [positionals.length ? positionals : ROWS, { ...values, rounds }];
  } catch {
    // An unknown option gets the same advice as an unknown row.
  }
  console.error(`Usage: npm run bench -- [${ROWS.join('|')}]... [--rounds N] [--mirror DIR] [--peer COMMAND]`);
  process.exit(2);
}

const [names, options] = readArguments();
const machine = `${cpus().length} × ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GB`;
console.log(`${machine}, Node ${process.version}, load ${loadavg()[0].toFixed(2)}`);

for (const name of names) {
  const { measure } = await import(`./rows/${name}.js`);
  // A figure without a target is only for information.
  for (const { what, value, target, met } of await measure(options)) {
    const mark = target ? (met ? 'ok' : 'MISS') : '';
    console.log(`${mark.padEnd(4)} ${name}: ${what}: ${value}${target ? `; target ${target}` : ''}`);
    if (target && !met) process.exitCode = 1;
  }
}
// The fake may still be keeping a request waiting.
process.exit();
