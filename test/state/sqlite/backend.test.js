import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Database from 'libsql';
import { drained, recordRuns, useBackend } from '../backend/fixture.js';

const fixture = useBackend('sqlite');
const file = () => join(fixture.dataDir, 'state.db');
const job = { key: 'a', group: 'g' };
const oneLine = { name: 'ServiceError', service: 'storage', message: expect.stringMatching(/^Cannot use .+$/) };

function openDirectly() {
  mkdirSync(fixture.dataDir, { recursive: true });
  const db = new Database(file());
  fixture.afterTest(() => db.close());
  return db;
}

test('the folder and all its files are private', async () => {
  await (await fixture.open()).store.set('a', 'x');
  const modes = ['.', ...readdirSync(fixture.dataDir)].map((name) => [
    name,
    statSync(join(fixture.dataDir, name)).mode & 0o777,
  ]);
  expect(Object.fromEntries(modes)).toEqual({
    '.': 0o700,
    'state.db': 0o600,
    'state.db-shm': 0o600,
    'state.db-wal': 0o600,
  });
});

test('a file from a newer release is refused and left intact', async () => {
  openDirectly().exec('CREATE TABLE future (a); PRAGMA user_version = 2');
  const before = readFileSync(file());
  await expect(fixture.open()).rejects.toMatchObject({ name: 'InputError', message: expect.stringContaining('newer') });
  expect(readFileSync(file()).equals(before)).toBe(true);
});

test('a file that is no database gets one line and is left intact', async () => {
  const text = 'not a database\n'.repeat(100);
  mkdirSync(fixture.dataDir);
  writeFileSync(file(), text);
  await expect(fixture.open()).rejects.toMatchObject(oneLine);
  expect(readFileSync(file(), 'utf8')).toBe(text);
});

test('a data folder that cannot be made gets one line', async () => {
  writeFileSync(fixture.dataDir, '');
  await expect(fixture.open()).rejects.toMatchObject(oneLine);
});

test("a write waits for another process's lock without blocking reads, but not for ever", async () => {
  const { store, queue } = await fixture.open();
  const other = openDirectly();
  other.exec('BEGIN IMMEDIATE');
  await expect(queue.add(job, { note: 'refused' })).rejects.toMatchObject(oneLine);
  const added = queue.add(job, { note: 'stored' });
  await sleep(50);
  expect(await store.get('a')).toBeNull();
  other.exec('COMMIT');
  await added;
  const runs = await recordRuns(queue);
  await drained(queue);
  expect(runs).toMatchObject([{ notes: ['stored'] }]);
});

test('finished jobs and expired entries leave no rows', async () => {
  const { store, queue } = await fixture.open();
  await recordRuns(queue);
  await queue.add(job, { note: 1 });
  await drained(queue);
  await store.setField('map', 'f', 'x', 0);
  await store.dropExpired();
  const db = openDirectly();
  const tables = ['entries', 'fields', 'jobs', 'notes', 'job_groups'];
  expect(tables.flatMap((table) => db.prepare(`SELECT * FROM ${table}`).all())).toEqual([]);
});

test('a call after closing fails with one line', async () => {
  const { store, queue, close } = await fixture.open();
  await close();
  await expect(store.get('a')).rejects.toMatchObject(oneLine);
  await expect(queue.add(job)).rejects.toMatchObject(oneLine);
});
