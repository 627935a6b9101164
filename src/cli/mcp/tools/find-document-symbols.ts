import type { McpServer } from '@modelcontextprotocol/server';
import * as z from 'zod';
import { outlineFile } from '../../../adapters/workspace/outline-file.ts';
import { pageSymbols } from '../page-symbols.ts';
import { answer, cursor, READ_ONLY, repositoryId, type ToolContext } from './tool.ts';

const position = z.object({ line: z.int(), character: z.int() });
const range = z.object({ start: position, end: position });

const symbol = z.object({
  name: z.string(),
  kind: z.string(),
  detail: z.string().nullable(),
  docstring: z.string().nullable(),
  range,
  selection_range: range,
  // Several clients reject a schema that refers to itself.
  children: z.array(z.looseObject({})).describe('Symbols of this same shape.'),
});

const outputSchema = z.object({
  file_path: z.string(),
  language: z.string(),
  source: z.enum(['lsp', 'cache']),
  incomplete: z.boolean().describe('Not all of the file could be parsed, so symbols may be absent or misplaced.'),
  next_cursor: z.string().nullable(),
  symbols: z.array(symbol),
});

export function findDocumentSymbols(server: McpServer, { workspaces, analyser: { symbols, log } }: ToolContext): void {
  const inputSchema = z.object({
    file_path: z.string().describe('From the top of the repository.'),
    repository_id: repositoryId(workspaces),
    ref: z.string().optional().describe('A branch, tag or commit. Default: the file as it is now.'),
    use_cache: z.boolean().optional().describe('Default: true. The cache is by content, so it never hides an edit.'),
    max_depth: z.int().min(1).optional().describe('1 lists only top-level symbols. Default: all levels.'),
    cursor,
  });
  const description =
    "Lists a file's classes, functions, tests or headings as a tree, with signatures, docstrings and ranges, at any git ref. Use it to learn a file's structure without reading it. Lines count from 0. While next_cursor is not null, there are more pages.";
  server.registerTool(
    'find_document_symbols',
    { description, inputSchema, outputSchema, annotations: READ_ONLY },
    (input) =>
      answer(log, async () => {
        const request = { path: input.file_path, ref: input.ref || undefined, useCache: input.use_cache };
        const file = await outlineFile(symbols, workspaces.get(input.repository_id), request);
        return { ...file, ...pageSymbols(file.symbols, input.max_depth, input.cursor ?? undefined) };
      }),
  );
}
