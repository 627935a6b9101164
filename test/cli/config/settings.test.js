import fc from 'fast-check';
import { createScrubber } from '../../../src/cli/config/credentials.ts';
import { InputError } from '../../../src/domain/errors.ts';
import { grantedTo } from '../../../src/domain/settings/by-repository.ts';
import { settingsSchema } from '../../../src/domain/settings/operator.ts';
import { parseSettings } from '../../../src/domain/settings/parse.ts';
import { modeOfBrokenFile, parseRepositorySettings } from '../../../src/domain/settings/repository.ts';

const parse = (text) => parseSettings(text, 'config.yml', settingsSchema);

test("an empty file, or an empty section, has the contract's defaults", () => {
  expect(parse('cache:\n  # default_ttl: 1\njira:\n  projects:\n  quote_in_public:\nmodel:\n')).toEqual(parse(''));
  expect(parse('')).toMatchObject({
    cache: { default_ttl: 3600, max_ttl: 86_400, retention_days: 30, cleanup_interval: 3600 },
    state_management: { enable_caching: true, force_refresh_threshold: 7200, hash_algorithm: 'sha256' },
    notifications: { score_threshold: 5, confidence_threshold: 0.2, batch_window: 10 },
    rate_limits: { per_ticket: 60, per_user: 20, global: 20_000 },
    jira: { projects: {}, quote_in_public: [], comments: true, ask_for_criteria: [] },
    symbols: { isolation: 'repository', servers: {} },
  });
  expect(parse('').model).toBeUndefined();
  expect(parseRepositorySettings([])).toMatchObject({ mode: 'advise', comment: 'auto' });
});

test.each([
  ['cache:\n  max_ttl: 1\n  default_tll: 1\n', /line 3: unknown key "cache.default_tll". Did you mean "default_ttl"/],
  ['\n\ncache: { max_ttl: soon }\n', /line 3: cache.max_ttl is not valid: expected number/],
  ['jira:\n  projects:\n    acme/*: [shop]\n', /line 3.*in capitals/],
  ['cache: {}\ncache: {}\n', /line 2.*unique/],
  ['cache:\n  max_ttl:\n', /line 2: cache.max_ttl is not valid/],
  ['cache:\n  max_ttl:\u00A01\n  default_ttl: 1\n', /no-break spaces/],
  ['- cache\n', /line 1: the file is not valid/],
])('%j is refused with its line', (text, message) => {
  expect(() => parse(text)).toThrow(message);
});

const SETTINGS = 'mode: enforce\ndefinition_of_done:\n  - Änderungen sind getestet\n';
const utf16 = (text) => Buffer.from(text, 'utf16le');

test.each([
  ['a BOM', Buffer.from(`\uFEFF${SETTINGS}`)],
  ['CRLF', Buffer.from(SETTINGS.replaceAll('\n', '\r\n'))],
  ['UTF-16', utf16(`\uFEFF${SETTINGS.replaceAll('\n', '\r\n')}`)],
  ['big-endian UTF-16', utf16(`\uFEFF${SETTINGS}`).swap16()],
  ['UTF-16 and no BOM', utf16(SETTINGS)],
  ['Windows-1252', Buffer.from(SETTINGS, 'latin1')],
])('a file saved with %s reads as a clean one', (_, bytes) => {
  expect(settingsIn(bytes)).toEqual(settingsIn(Buffer.from(SETTINGS)));
});

test('any text is read, or refused in one line', () => {
  const piece = fc.constantFrom(
    'cache',
    'jira',
    'projects',
    ':',
    ' ',
    '\n',
    '  ',
    '- ',
    '[',
    '{',
    '&a ',
    '*a',
    '!!',
    '1',
    '"',
    '? ',
    '__proto__',
  );
  const reads = (pieces) => {
    try {
      return typeof parse(pieces.join('')).cache.max_ttl === 'number';
    } catch (error) {
      return error instanceof InputError && /^config\.yml, line \d+: .*$/.test(error.message);
    }
  };
  fc.assert(fc.property(fc.array(piece, { maxLength: 14 }), reads), { seed: 1, numRuns: 600 });
});

test.each([
  ['mode: enforce\n[', 'enforce'],
  ['mode: enfroce\n', 'enforce'],
  ['mode:\n', 'enforce'],
  ['mdoe: enforce\n', 'enforce'],
  ['mode: advise # not enforce\n[', 'advise'],
  ['min_score: [', 'advise'],
])('the broken file %j is taken to mean %s', (text, mode) => {
  expect(modeOfBrokenFile({ bytes: Buffer.from(text) })).toBe(mode);
});

test('a repository gets the projects of every pattern that it fits, in any letter case', () => {
  const grants = { 'acme/*': ['SHOP'], 'acme/a.b': ['OPS'], 'acme2/*': ['HR'] };
  expect(grantedTo('Acme/a.b', grants)).toEqual(['SHOP', 'OPS']);
  expect(grantedTo('acme/axb', grants)).toEqual(['SHOP']);
});

test('the scrubber removes configured secrets, GitHub tokens and passwords in addresses', () => {
  const scrub = createScrubber({ JIRA_API_TOKEN: 'jira-secret' });
  expect(scrub('jira-secret ghs_12_eyJhbGciOi.eyJpc3Mi.c2ln redis://:pw@host')).toBe(
    '[secret] [secret] redis://:[secret]@host',
  );
});

function settingsIn(bytes) {
  return parseRepositorySettings([{ path: '.github/pr-agent.yml', bytes }]);
}

test.each([
  ['skip:\n  labels: [“no ticket”]\nmode: “enforce”', { mode: 'enforce', skip: { labels: ['no ticket'] } }],
  ['definition_of_done:\n  - “Save” says “Saved”', { definition_of_done: ['“Save” says “Saved”'] }],
  ['exclude:\n  - vendor\\**\n  - app/\\[id\\]/*', { exclude: ['vendor/**', 'app/\\[id\\]/*'] }],
])('%j is read as it was meant', (text, settings) => {
  expect(settingsIn(Buffer.from(text))).toMatchObject(settings);
});

test.each([
  ['exclude: ["build\\temp"]', 'line 1: exclude.0 is not valid: write it with / in place of \\'],
  ['exclude: ["build\\out"]', 'Write / in place of \\'],
  ['\nexclude: [“*.{a,b}”]', 'line 2'],
  ['\ndefinition_of_done: [“Tests pass, and lint”]', 'line 2: a curly quote is not closed'],
])('%j is refused with its cause', (text, message) => {
  expect(() => settingsIn(Buffer.from(text))).toThrow(message);
});
