import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { measureAccuracy } from './accuracy.js';
import { measureAgents } from './agents.js';
import { measureEndurance } from './endurance.js';
import { loadService } from './load-service.js';
import { measureSpeed } from './speed.js';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    files: { type: 'string', default: '300' },
    requests: { type: 'string', default: '10000' },
    serena: { type: 'string' },
    verbose: { type: 'boolean' },
  },
});
const createService = await loadService();
const requests = Number(values.requests);

const PARTS = {
  async accuracy(folder) {
    const service = createService({ dataDir: folder });
    return measureAccuracy(service, { files: Number(values.files), folder, verbose: values.verbose }).finally(() =>
      service.close(),
    );
  },
  speed: (folder) => measureSpeed(createService, folder),
  mcp: (folder) => measureAgents(folder, values.serena),
  endurance: (folder) => measureEndurance(createService, folder, { requests, repositories: 1 }),
  repositories: (folder) => measureEndurance(createService, folder, { requests, repositories: 50 }),
};

if (!positionals.every((name) => Object.hasOwn(PARTS, name))) {
  console.error(
    `Usage: node bench/symbols/run.js [${Object.keys(PARTS).join('|')}]... [--files N] [--requests N] [--serena PROGRAM] [--verbose]`,
  );
  process.exit(2);
}

for (const name of positionals.length > 0 ? positionals : Object.keys(PARTS)) {
  const folder = mkdtempSync(join(tmpdir(), 'pr-agent-bench-'));
  try {
    for (const { what, value, target, met } of await PARTS[name](folder)) {
      console.log(target ? `${met ? 'ok  ' : 'MISS'} ${what}: ${value}; target ${target}` : `     ${what}: ${value}`);
      if (target && !met) process.exitCode = 1;
    }
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
