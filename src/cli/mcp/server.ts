import { McpServer } from '@modelcontextprotocol/server';
import { VERSION } from '../../domain/version.ts';
import { analyzeTicket } from './tools/analyze-ticket.ts';
import { findChangedSymbols } from './tools/find-changed-symbols.ts';
import { findDocumentSymbols } from './tools/find-document-symbols.ts';
import { submitReview } from './tools/submit-review.ts';
import type { ToolContext } from './tools/tool.ts';
import { verifyChange } from './tools/verify-change.ts';

/** One for each connection or HTTP request. What is costly lives in the context, which they share. */
export function createMcpServer(context: ToolContext): McpServer {
  const server = new McpServer({ name: 'pr-agent', version: VERSION });
  for (const register of [findDocumentSymbols, findChangedSymbols, verifyChange, submitReview, analyzeTicket])
    register(server, context);
  return server;
}
