import type { CallToolResult } from '@modelcontextprotocol/server';
import * as z from 'zod';
import { InputError, messageOf, ServiceError } from '../../../domain/errors.ts';
import type { Log } from '../../../domain/log.ts';
import type { Ticket } from '../../../domain/ticket.ts';
import type { Analyser } from '../../../jobs/analyser.ts';
import type { LocalChange } from '../../../jobs/gather/local-tickets.ts';
import type { Workspaces } from '../workspaces.ts';

export interface ToolContext {
  workspaces: Workspaces;
  analyser: Analyser;
  /** The ticket with this key or, without one, those that the change links. */
  findTickets(key: string | undefined, change: LocalChange): Promise<Ticket[]>;
}

export const READ_ONLY = { readOnlyHint: true, idempotentHint: true, openWorldHint: false };

export const repositoryId = ({ ids }: Workspaces) =>
  z
    .string()
    .optional()
    .describe(ids.length > 1 ? `Required. One of: ${ids.join(', ')}.` : `Default: ${ids[0]}.`);

export const cursor = z
  .string()
  .nullish()
  .describe("The previous page's next_cursor. Keep the other arguments the same.");

export const head = z
  .string()
  .optional()
  .describe('A branch, tag or commit. Default: the work tree, with its untracked files.');

export const exclude = z.array(z.string()).optional().describe('Glob patterns of paths to leave out.');

/** The result as structured content, and as the same JSON in text. A failure is a result too, so the agent can read it. */
export async function answer(log: Log, work: () => Promise<object>): Promise<CallToolResult> {
  try {
    const result = { ...(await work()) };
    return { structuredContent: result, content: [{ type: 'text', text: JSON.stringify(result) }] };
  } catch (error) {
    if (!(error instanceof InputError || error instanceof ServiceError))
      log.error({ err: error }, 'An MCP tool failed.');
    return { isError: true, content: [{ type: 'text', text: messageOf(error) }] };
  }
}
