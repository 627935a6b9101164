import * as z from 'zod';
import { decodeText } from '../decode-text.ts';
import { InputError } from '../errors.ts';
import { normaliseGlob } from './globs.ts';
import { parseSettings } from './parse.ts';

const PATHS = ['.github/pr-agent.yml', '.github/pr-agent.yaml'];

const MAX_BYTES = 64 * 1024;

const line = z.string().trim().min(1).max(1000);

const list = (about: string, fallback: string[] = []) => z.array(line).max(100).default(fallback).describe(about);

// In double quotes, YAML reads the `\t` of `"build\temp"` as a tab.
const glob = z
  .string()
  .min(1)
  .max(1000)
  .refine((text) => !/[\p{Cc}\u00A0\u2028\u2029]/u.test(text), 'write it with / in place of \\')
  .overwrite(normaliseGlob);

const globs = (about: string) => z.array(glob).max(100).default([]).describe(about);

export const repositorySettingsSchema = z.strictObject({
  mode: z.enum(['advise', 'enforce']).default('advise').describe('Only enforce can block a merge.'),
  min_score: z.number().min(0).max(100).optional().describe('A looser gate: each ticket passes from this score.'),
  comment: z.enum(['auto', 'always', 'never']).default('auto').describe('auto comments only on stated criteria.'),
  require_ticket: z
    .boolean()
    .optional()
    .describe('Whether a pull request must link a ticket. By default, in enforce mode.'),
  require_tests: z.boolean().default(false).describe('Whether a criterion about code is a gap without a passing test.'),
  reports: list('Patterns of the names of the artifacts that hold test and coverage reports.'),
  exclude: globs('Git :(glob) patterns of files that are no evidence.'),
  specs: globs('Patterns of further Markdown files that are specs.'),
  definition_of_done: list('Criteria added to every ticket.'),
  rules: z
    .array(z.strictObject({ paths: z.array(glob).min(1).max(100), criteria: z.array(line).min(1).max(100) }))
    .max(100)
    .default([])
    .describe('Criteria added only where a change touches one of the paths.'),
  link_phrases: list('Further phrases that link a ticket, as "Fixes" does.'),
  skip: z
    .strictObject({
      labels: list('Pull requests with one of these labels are not checked.'),
      authors: list('Nor are those by these authors.', ['dependabot[bot]', 'renovate[bot]']),
      drafts: z.boolean().default(false).describe('Nor are drafts.'),
    })
    .prefault({}),
});

export type RepositorySettings = z.output<typeof repositorySettingsSchema>;

export type Mode = RepositorySettings['mode'];

export interface SettingsFile {
  path: string;
  bytes: Uint8Array;
}

/** The settings files that a repository has, under either spelling. `read` gives null for a path with no file. */
export async function findSettingsFiles(read: (path: string) => Promise<Uint8Array | null>): Promise<SettingsFile[]> {
  const found = await Promise.all(PATHS.map(async (path) => ({ path, bytes: await read(path) })));
  return found.filter((file): file is SettingsFile => file.bytes !== null);
}

/** Throws an InputError that names the line. A repository without a file has the defaults. */
export function parseRepositorySettings([file, other]: readonly SettingsFile[]): RepositorySettings {
  if (!file) return repositorySettingsSchema.parse({});
  if (other) throw new InputError(`There is both a ${file.path} and a ${other.path}. Keep one of them.`);
  if (file.bytes.length > MAX_BYTES) throw new InputError(`${file.path} is over 64 KB. Shorten it.`);
  return parseSettings(decodeText(file.bytes, file.path), file.path, repositorySettingsSchema);
}

/** The mode that a broken file most likely means. Anything but a plain `advise` keeps the gate shut. */
export function modeOfBrokenFile({ bytes }: SettingsFile): Mode {
  const text = Buffer.from(bytes.filter((byte) => byte !== 0))
    .toString('latin1')
    .replace(/#.*/g, '');
  const otherMode = /\bmode["']?[ \t]*[:=](?![ \t]*["']?advise\b)/i;
  return /\benforce\b/i.test(text) || otherMode.test(text) ? 'enforce' : 'advise';
}
