import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { BIN } from '../../../test/support/command.js';
import { commitCase } from '../../accuracy/commits.js';
import { git, openMirror } from '../../accuracy/mirror.js';
import { ticketFileOf } from '../../accuracy/ticket-files.js';
import { median, ratio } from '../figures.js';

const SETS = ['changes', 'prose'];

function realCases(set) {
  const text = readFileSync(new URL(`../../data/${set}.jsonl`, import.meta.url), 'utf8');
  const cases = text.trim().split('\n');
  return cases.map((line) => JSON.parse(line)).filter(({ kind }) => kind === 'real');
}

/** At most `count` of them, spread evenly. */
function sampleOf(cases, count = cases.length) {
  const step = Math.max(1, cases.length / count);
  return Array.from({ length: Math.min(count, cases.length) }, (_, index) => cases[Math.floor(index * step)]);
}

/** Home, temporary and data folders are new and empty, and no other variable is passed on. */
function timeNode(args, folder) {
  const empty = mkdtempSync(join(folder, 'run-'));
  const env = { PATH: process.env.PATH, HOME: empty, TMPDIR: empty, PR_AGENT_DATA_DIR: join(empty, 'data') };
  const started = performance.now();
  const { status, stderr } = spawnSync(process.execPath, args, { env, maxBuffer: Infinity });
  if (status !== 0) throw new Error(`node ${args.join(' ')} failed: ${stderr}`);
  return performance.now() - started;
}

function timeCase(item, mirror) {
  const folder = mkdtempSync(join(tmpdir(), 'pr-agent-bench-'));
  try {
    const { name, text, criteria } = ticketFileOf(item, mirror);
    const [ticket, repository] = [join(folder, name), join(folder, 'repository')];
    writeFileSync(ticket, text);
    const head = commitCase(item, criteria, mirror, repository);
    git(repository, ['update-ref', 'HEAD', item.base]);
    const args = [BIN, 'verify', '--json', '--ticket-file', ticket, '--repo', repository];
    return [timeNode([...args, '--base', item.base, '--head', head], folder), timeNode(['-e', '0'], folder)];
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

export async function measure({ mirror: folder, rounds }) {
  if (!folder || !existsSync(folder))
    return [{ what: 'not run', value: "it needs the public cases' repositories. Name their folder with --mirror" }];
  const mirror = openMirror(folder);
  return SETS.map((set) => {
    const times = sampleOf(realCases(set), rounds).map((item) => timeCase(item, mirror));
    const medians = [0, 1].map((side) => median(times.map((pair) => pair[side])));
    return ratio(`${times.length} cases of ${set}.jsonl against \`node -e 0\``, medians, 'ms', { atMost: 16 });
  });
}
