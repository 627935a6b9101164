import * as z from 'zod';
import { PROVIDERS } from '../model.ts';
import { DAY_SECONDS } from '../time.ts';

const section = <Shape extends z.ZodRawShape>(shape: Shape) => z.strictObject(shape).prefault({} as never);
const count = (fallback: number, about: string) => z.int().positive().default(fallback).describe(about);
const seconds = (fallback: number, about: string) => z.number().positive().default(fallback).describe(about);
// Timers overflow past 24 days.
const interval = (fallback: number, about: string) =>
  z
    .number()
    .min(0)
    .max(7 * DAY_SECONDS)
    .default(fallback)
    .describe(about);
const list = (item: z.ZodString, about: string) => z.array(item).default([]).describe(about);

const name = z.string().min(1);
const project = z.string().regex(/^[A-Z][A-Z0-9_]+$/, 'expected a Jira project key in capitals, such as SHOP');
const team = z.string().regex(/^[A-Z][A-Z0-9]{0,9}$/, "expected a Linear team's key in capitals, such as ENG");
const repositories = z.string().regex(/^(\*|[^/\s]+\/[^/\s]+)$/, 'expected OWNER/REPO, where * matches any part');

/** The operator's `config.yml`. Times are in seconds. */
export const settingsSchema = z.strictObject({
  cache: section({
    default_ttl: seconds(3600, 'A result lapses after this long without use.'),
    max_ttl: seconds(DAY_SECONDS, 'The most that default_ttl or its live override can be.'),
    retention_days: count(30, 'State and git caches are removed after this many days without use.'),
    cleanup_interval: interval(3600, 'How often old state and git caches are removed. 0 is never.'),
    git_max_megabytes: count(2048, 'The size cap of the git cache.'),
  }),
  state_management: section({
    enable_caching: z.boolean().default(true).describe('Reuse a result while its fingerprint matches.'),
    force_refresh_threshold: seconds(7200, 'A result older than this is never reused.'),
    hash_algorithm: z.enum(['sha256', 'sha384', 'sha512']).default('sha256').describe('Hashes fingerprints.'),
  }),
  notifications: section({
    score_threshold: z.number().min(0).max(100).default(5).describe('A larger move of the score edits the comment.'),
    confidence_threshold: z.number().min(0).max(1).default(0.2).describe('Likewise for confidence.'),
    batch_window: interval(10, 'Events within this time of a run merge into one further run.'),
  }),
  rate_limits: section({
    per_ticket: count(60, 'Analyses an hour for one ticket.'),
    per_user: count(20, 'Commands an hour from one person.'),
    global: count(20_000, 'Analyses an hour in all.'),
  }),
  queue: section({
    concurrency: count(4, 'Jobs at once in one process.'),
    lease: seconds(30, 'A silent worker loses its job after this long.'),
    attempts: count(5, 'Failed runs before a check reports the failure. The job is still retried after that.'),
    backoff: seconds(5, 'The wait before the first retry. It doubles with each one.'),
    shutdown: interval(20, 'How long SIGTERM waits for running jobs before handing them back.'),
  }),
  github: section({
    write_interval: interval(1, "The gap between one installation's writes."),
    redeliver_interval: interval(600, 'How often failed deliveries are asked for again. 0 is never.'),
    sweep_interval: interval(3600, 'How often open pull requests are swept for a missing check. 0 is never.'),
    quote_issues: z
      .record(repositories, z.array(repositories))
      .default({})
      .describe('For each repository, the other private repositories whose issues its reports may quote.'),
  }),
  jira: section({
    projects: z
      .record(repositories, z.array(project))
      .default({})
      .describe('The projects that each repository may read.'),
    quote_in_public: list(project, 'Projects whose text may appear on public repositories.'),
    quote_restricted: list(project, 'Projects whose tickets are quoted even with a security level.'),
    comments: z.boolean().default(true).describe('Keep one comment on each ticket.'),
    ask_for_criteria: list(name, 'Issue types that get a comment when they have no criteria.'),
    criteria_fields: list(name, 'Names or ids of the custom fields that hold criteria, in place of the usual names.'),
    poll_interval: interval(0, 'How often to ask Jira for updated tickets, where it cannot send webhooks. 0 is never.'),
  }),
  linear: section({
    teams: z.record(repositories, z.array(team)).default({}).describe('The teams that each repository may read.'),
    quote_in_public: list(team, 'Teams whose text may appear on public repositories.'),
    quote_restricted: list(team, 'Private or restricted teams whose issues are quoted all the same.'),
  }),
  azure: section({
    projects: z.record(repositories, z.array(name)).default({}).describe('The projects that each repository may read.'),
    quote_in_public: list(name, 'Projects whose text may appear on public repositories.'),
    criteria_fields: z
      .array(name)
      .default(['Microsoft.VSTS.Common.AcceptanceCriteria'])
      .describe('Reference names of the fields that hold criteria.'),
    api_version: z
      .string()
      .regex(/^\d+\.\d$/, 'expected a version in quotes, such as "6.0"')
      .default('7.1')
      .describe('For an Azure DevOps Server that does not know this version.'),
  }),
  symbols: section({
    isolation: z
      .enum(['repository', 'request', 'none'])
      .default('repository')
      .describe('What one warm server may see.'),
    servers: z.record(name, z.array(name).min(1)).default({}).describe('A language server command for a language.'),
    pool_size: z.int().positive().optional().describe('Servers at once for one language.'),
    timeout: z.number().positive().optional().describe('How long a server may take over one file.'),
    idle: z.number().positive().optional().describe('An unused server stops after this long.'),
    cache_ttl: z.number().positive().optional().describe('How long a symbol tree is kept.'),
    cache_max_megabytes: z.int().positive().optional().describe('The size cap of the symbol cache.'),
  }),
  model: z
    .strictObject({
      provider: z.enum(PROVIDERS).describe('openai stands for any OpenAI-compatible server.'),
      name: name.describe("The model's name."),
      base_url: z.url().optional().describe("The server's address, if it is not the vendor's."),
      max_tokens_per_pr: count(150_000, 'The most tokens that one run may spend.'),
      max_prompt_tokens: count(32_000, 'The most tokens that one request may hold.'),
      max_tokens_field: z
        .enum(['max_tokens', 'max_completion_tokens'])
        .optional()
        .describe('Which one the server takes.'),
      timeout: seconds(180, 'How long one answer may take.'),
    })
    .optional()
    .describe('An optional model judge. Without it no code leaves the machine.'),
});

export type Settings = z.output<typeof settingsSchema>;
