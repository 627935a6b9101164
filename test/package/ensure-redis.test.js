import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ensureRedis } from '../../scripts/ensure-redis.js';

// PATH holds only this folder, so the stand-in installers are the only ones that can run.
let bin;
let said;
const ensure = () => ensureRedis({ env: { PATH: bin }, prefix: join(bin, 'prefix'), say: (line) => said.push(line) });
const program = (name, script) => writeFileSync(join(bin, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });

beforeEach(() => {
  bin = mkdtempSync(join(tmpdir(), 'pr-agent-bin-'));
  said = [];
});
afterEach(() => rmSync(bin, { recursive: true, force: true }));

test('an installed redis-server is used without a word', () => {
  program('redis-server', '');
  expect([ensure(), said]).toEqual([join(bin, 'redis-server'), []]);
});

test('one under the checkout, from conda-forge alone, is preferred to installing one system-wide', () => {
  program('apt-get', 'exit 100');
  program('micromamba', 'echo "$@" > "$PATH/args"; /bin/mkdir -p "$4/bin"; /bin/cp "$0" "$4/bin/redis-server"');
  expect(ensure()).toBe(join(bin, 'prefix/bin/redis-server'));
  expect(said).toEqual([expect.stringContaining('micromamba')]);
  expect(readFileSync(join(bin, 'args'), 'utf8')).toContain('--override-channels -c conda-forge redis-server');
});

test('when one installer fails the next is tried', () => {
  program('micromamba', 'exit 1');
  program('brew', '/bin/cp "$0" "$PATH/redis-server"');
  expect(ensure()).toBe(join(bin, 'redis-server'));
  expect(said).toEqual([expect.stringContaining('micromamba'), expect.stringContaining('brew')]);
});

test('when nothing can install it, the error is the one line to run', () => {
  program('brew', 'exit 1');
  expect(ensure).toThrow(/^[^\n]+Run: brew install redis$/);
});
