import * as z from 'zod';
import { resolveRange } from '../../../adapters/git/local.ts';
import { withHead } from '../../../adapters/git/with-head.ts';
import type { VerificationRecord } from '../../../domain/record.ts';
import { readLocalRules } from '../../../jobs/gather/local-rules.ts';
import { ticketInTree } from '../../../jobs/gather/ticket-in-tree.ts';
import { type LocalRequest, verifyLocal } from '../../../jobs/verify-local.ts';
import { adviceForAgent } from '../../../report/next-steps.ts';
import { reportFilesOf, strictly } from '../../wiring/reports.ts';
import type { Workspaces } from '../workspaces.ts';
import { givenTicket, ticketSchema } from './ticket-input.ts';
import { exclude, head, repositoryId, type ToolContext } from './tool.ts';

const criterion = z.looseObject({
  number: z.int(),
  text: z.string(),
  status: z.string().describe('evidenced, partial, missing, contradicted, manual (needs a person) or unchecked.'),
  reason: z.string(),
  tested: z.boolean().describe('It is evidenced, and a test about it asserts something and passed.'),
  evidence: z.array(z.looseObject({ path: z.string(), symbol: z.string().nullable() })),
});

export const verificationSchema = z.looseObject({
  outcome: z
    .string()
    .nullable()
    .describe('gaps, pending, review or delivered. Null when the ticket states no criteria.'),
  done: z.boolean().describe('Nothing is left for you to do. What no change could show is left to a person.'),
  next_steps: z
    .array(
      z.looseObject({ criterion: z.int(), action: z.string(), path: z.string().nullable(), line: z.int().nullable() }),
    )
    .describe('What to do and where, gaps first.'),
  criteria_changed: z
    .array(z.string())
    .describe('Criteria that were removed or reworded since the base. Restore them, or ask the user.'),
  commit_sha: z.string().describe('For uncommitted work, the id of a temporary commit that holds it.'),
  base_sha: z.string().describe('The merge base.'),
  uncommitted: z.boolean(),
  verification_result: z.looseObject({
    compliance_score: z.number().nullable().describe('From 0 to 100. Null when no criterion counts.'),
    tickets: z.array(z.looseObject({ key: z.string(), criteria: z.array(criterion) })),
  }),
});

const reportGlobs = (what: string) =>
  z
    .union([z.string(), z.array(z.string()).max(100)])
    .optional()
    .describe(`Paths or globs, within the repository, of the ${what} from a run on this change.`);

export const changeSchemaFor = (workspaces: Workspaces) =>
  ticketSchema.extend({
    repository_id: repositoryId(workspaces),
    base: z.string().optional().describe('A branch, tag or commit. Default: the default branch.'),
    head,
    exclude,
    test_report: reportGlobs('test reports (JUnit XML, TRX or go test -json)'),
    coverage: reportGlobs('coverage reports (LCOV, Cobertura, JaCoCo, Go or coverage.py JSON)'),
    force: z.boolean().optional().describe('Ignore a stored result.'),
    show: z.array(z.string()).max(12).optional().describe('Further symbols or file paths for the review to show.'),
  });

/** The verdicts on a change, with what `more` adds while the commit of any uncommitted work still exists. */
export async function withVerifiedChange(
  input: z.infer<ReturnType<typeof changeSchemaFor>>,
  context: ToolContext,
  more: (record: VerificationRecord, request: LocalRequest) => Promise<object>,
): Promise<object> {
  const workspace = context.workspaces.get(input.repository_id);
  const given = await givenTicket(input, workspace);
  const [testReport, coverage] = [[input.test_report ?? []].flat(), [input.coverage ?? []].flat()];
  const reports = strictly(await reportFilesOf({ testReport, coverage }, [workspace.name], true));
  return withHead(workspace.repository(), input.head, async ({ repository, head, uncommitted }) => {
    const range = await resolveRange(repository, { head, base: input.base || undefined });
    const rules = await readLocalRules(repository);
    const change = { repository, range, rules, head: input.head || undefined };
    const { tickets, ownText } = given?.path
      ? await ticketInTree(given.ticket, given.path, change)
      : { tickets: given ? [given.ticket] : await context.findTickets(input.ticket || undefined, change), ownText: [] };
    const request = {
      ...change,
      tickets,
      exclude: [...(input.exclude ?? []), ...ownText],
      force: input.force,
      reports,
    };
    const record = await verifyLocal(context.analyser, request);
    const answered = { ...record, uncommitted, ...(await more(record, request)) };
    const result = answered.verification_result;
    const advice = adviceForAgent(result);
    const steps = advice.next_steps.map(({ criterion, action }) => `Criterion ${criterion}: ${action}`);
    return {
      ...advice,
      ...answered,
      verification_result: { ...result, recommendations: [...steps, ...result.recommendations] },
    };
  });
}
