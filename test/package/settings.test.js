import { readdirSync, readFileSync } from 'node:fs';
import Ajv from 'ajv';
import { parse } from 'yaml';
import { schemaFiles } from '../../scripts/schemas.js';
import { MODEL_PROVIDERS } from '../../src/adapters/models/providers.ts';
import { readManifest } from '../../src/cli/setup/manifest.ts';
import { TRACKERS } from '../../src/cli/wiring/trackers.ts';
import { settingsSchema } from '../../src/domain/settings/operator.ts';
import { parseSettings } from '../../src/domain/settings/parse.ts';
import { repositorySettingsSchema } from '../../src/domain/settings/repository.ts';
import { EVENTS } from '../../src/handlers/events.ts';

const at = (path) => new URL(`../../${path}`, import.meta.url);
const read = (path) => readFileSync(at(path), 'utf8');

const FILES = schemaFiles({ settingsSchema, repositorySettingsSchema });
const [OPERATOR, REPOSITORY] = Object.values(FILES).map((text) => JSON.parse(text));

// Each table row's first two cells.
const ROWS = new Map(
  [...read('docs/settings.md').matchAll(/^\| `([\w.]+)` \| (.*?) ?\|/gm)].map(([, name, fallback]) => [name, fallback]),
);

const leavesOf = ({ properties }, prefix = '') =>
  Object.entries(properties).flatMap(([key, node]) =>
    node.properties ? leavesOf(node, `${prefix}${key}.`) : [[prefix + key, node.default]],
  );

test.each(Object.keys(FILES))('schemas/%s is current (else run `npm run schemas`)', (name) => {
  expect(read(`schemas/${name}`)).toBe(FILES[name]);
});

test.each([
  [read('config.example.yml'), OPERATOR, settingsSchema, true],
  ['jira:\ncache:\n', OPERATOR, settingsSchema, true],
  ['jira: { projects: { "acme/*": [shop] } }', OPERATOR, settingsSchema, false],
  ['model: { provider: openai }', OPERATOR, settingsSchema, false],
  ['mode: enforce\nskip: { drafts: true }\nexclude:\n', REPOSITORY, repositorySettingsSchema, true],
  ['min_scor: 70', REPOSITORY, repositorySettingsSchema, false],
])('the JSON Schema and the app agree on example %#', (text, json, schema, valid) => {
  expect(new Ajv({ validateFormats: false }).validate(json, parse(text))).toBe(valid);
  const reading = expect(() => parseSettings(text, 'file', schema));
  (valid ? reading.not : reading).toThrow();
});

test('docs/settings.md lists every setting with its default, and no other', () => {
  const leaves = [...leavesOf(OPERATOR), ...leavesOf(REPOSITORY)];
  const listed = [...ROWS.keys()].filter((name) => /^[a-z]/.test(name));
  expect(listed.sort()).toEqual(leaves.map(([name]) => name).sort());
  for (const [name, fallback] of leaves.filter(([, value]) => value !== undefined))
    expect([name, parse(ROWS.get(name).replaceAll('`', ''))]).toEqual([name, fallback]);
});

test('docs/settings.md and .env.example list every variable that the app reads', () => {
  const code = readdirSync(at('src'), { recursive: true })
    .filter((path) => path.endsWith('.ts') && !path.startsWith('cli/action'))
    .map((path) => read(`src/${path}`));
  const names = code.flatMap((text) => text.match(/(?<=env, ')[A-Z_]+(?=')/g) ?? []);
  names.push(...[...TRACKERS, ...Object.values(MODEL_PROVIDERS)].flatMap(({ variables }) => variables ?? []));
  const used = [...new Set(names)].filter((name) => !['XDG_DATA_HOME', 'GITHUB_ACTIONS'].includes(name)).sort();
  expect([...ROWS.keys()].filter((name) => /^[A-Z]/.test(name)).sort()).toEqual(used);
  expect(
    read('.env.example')
      .match(/^\w+(?==$)/gm)
      .sort(),
  ).toEqual(used);
});

test('app.yml subscribes to exactly the events that have a handler', () => {
  // Every app gets the installation events.
  const handled = EVENTS.flatMap(([names]) => names.map((name) => name.split('.')[0]));
  const wanted = [...new Set(handled)].filter((name) => !name.startsWith('installation'));
  expect(readManifest().default_events.sort()).toEqual(wanted.sort());
});
