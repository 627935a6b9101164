import * as z from 'zod';
import { decodeText } from '../decode-text.ts';
import { InputError } from '../errors.ts';
import { parseSettings } from './parse.ts';

export const REPOSITORY_SETTINGS_PATH = '.github/pr-agent.yml';

const MAX_BYTES = 64 * 1024;

const list = (about: string, fallback: string[] = []) =>
  z.array(z.string().trim().min(1).max(1000)).max(100).default(fallback).describe(about);

export const repositorySettingsSchema = z.strictObject({
  mode: z.enum(['advise', 'enforce']).default('advise').describe('Only enforce can block a merge.'),
  min_score: z.number().min(0).max(100).default(80).describe('The score that passes.'),
  comment: z.enum(['auto', 'always', 'never']).default('auto').describe('auto comments only on stated criteria.'),
  require_ticket: z
    .boolean()
    .optional()
    .describe('Whether a pull request must link a ticket. By default, in enforce mode.'),
  exclude: list('Git :(glob) patterns of files that are no evidence.'),
  definition_of_done: list('Criteria added to every ticket.'),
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

/** Throws an InputError that names the line. A repository without the file has the defaults. */
export function parseRepositorySettings(bytes: Uint8Array | null): RepositorySettings {
  if (!bytes) return repositorySettingsSchema.parse({});
  if (bytes.length > MAX_BYTES) throw new InputError(`${REPOSITORY_SETTINGS_PATH} is over 64 KB. Shorten it.`);
  return parseSettings(decodeText(bytes, REPOSITORY_SETTINGS_PATH), REPOSITORY_SETTINGS_PATH, repositorySettingsSchema);
}

/** The mode that a broken file most likely means. Anything but a plain `advise` keeps the gate shut. */
export function modeOfBrokenFile(bytes: Uint8Array): Mode {
  const text = Buffer.from(bytes.filter((byte) => byte !== 0))
    .toString('latin1')
    .replace(/#.*/g, '');
  const otherMode = /\bmode["']?[ \t]*[:=](?![ \t]*["']?advise\b)/i;
  return /\benforce\b/i.test(text) || otherMode.test(text) ? 'enforce' : 'advise';
}
