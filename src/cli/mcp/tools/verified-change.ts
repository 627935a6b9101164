import * as z from 'zod';
import { resolveRange } from '../../../adapters/git/local.ts';
import { readSource } from '../../../adapters/workspace/read-source.ts';
import type { Workspace } from '../../../adapters/workspace/workspace.ts';
import { decodeText } from '../../../domain/decode-text.ts';
import { InputError } from '../../../domain/errors.ts';
import type { VerificationRecord } from '../../../domain/record.ts';
import type { Ticket } from '../../../domain/ticket.ts';
import { type LocalRequest, readLocalRules, verifyLocal } from '../../../jobs/verify-local.ts';
import { readTicketFile } from '../../../tickets/read.ts';
import { reportFilesOf, strictly } from '../../wiring/reports.ts';
import { withHead } from '../with-head.ts';
import type { Workspaces } from '../workspaces.ts';
import { exclude, head, repositoryId, type ToolContext } from './tool.ts';

const ticketSchema = z.object({
  ticket: z.string().optional().describe('A key such as SHOP-142, AB#123 or OWNER/REPO#N.'),
  ticket_text: z.string().optional().describe("The ticket itself: Markdown, plain text or an issue's JSON."),
  ticket_file: z.string().optional().describe('The path of a ticket within the repository.'),
});

const criterion = z.looseObject({
  number: z.int(),
  text: z.string(),
  status: z.string().describe('evidenced, partial, missing, contradicted, manual (needs a person) or unchecked.'),
  reason: z.string(),
  tested: z.boolean().describe('It is evidenced, and a test about it asserts something and passed.'),
  evidence: z.array(z.looseObject({ path: z.string(), symbol: z.string().nullable() })),
});

export const verificationSchema = z.looseObject({
  commit_sha: z.string().describe('For uncommitted work, the id of a temporary commit that holds it.'),
  base_sha: z.string().describe('The merge base.'),
  uncommitted: z.boolean(),
  verification_result: z.looseObject({
    compliance_score: z.number().nullable().describe('From 0 to 100. Null when no criterion counts.'),
    tickets: z.array(z.looseObject({ key: z.string(), criteria: z.array(criterion) })),
  }),
});

/** A client may be on another machine, so a ticket file is read only from within the repository. */
async function ticketOf(
  { ticket, ticket_text, ticket_file }: z.infer<typeof ticketSchema>,
  workspace: Workspace,
  { readTicket }: ToolContext,
): Promise<Ticket> {
  if ([ticket, ticket_text, ticket_file].filter(Boolean).length !== 1)
    throw new InputError('Name one ticket. Set exactly one of ticket, ticket_text and ticket_file.');
  if (ticket) return readTicket(ticket);
  if (!ticket_file) return readTicketFile('ticket', ticket_text ?? '');
  const { path, bytes } = await readSource(workspace, ticket_file);
  return readTicketFile(path, decodeText(bytes, path));
}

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
  const ticket = await ticketOf(input, workspace, context);
  const [testReport, coverage] = [[input.test_report ?? []].flat(), [input.coverage ?? []].flat()];
  const reports = strictly(await reportFilesOf({ testReport, coverage }, [workspace.name], true));
  return withHead(workspace.repository(), input.head, async ({ repository, head, uncommitted }) => {
    const range = await resolveRange(repository, { head, base: input.base || undefined });
    const rules = await readLocalRules(repository);
    const request = {
      tickets: [ticket],
      repository,
      range,
      rules,
      exclude: input.exclude,
      force: input.force,
      reports,
    };
    const record = await verifyLocal(context.analyser, request);
    return { ...record, uncommitted, ...(await more(record, request)) };
  });
}
