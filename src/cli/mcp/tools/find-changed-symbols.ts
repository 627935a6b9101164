import type { McpServer } from '@modelcontextprotocol/server';
import * as z from 'zod';
import type { ChangedSymbolList } from '../../../report/changed-symbols.ts';
import { readChangedSymbols } from '../../read-changed-symbols.ts';
import { pageOf } from '../paging.ts';
import { answer, cursor, exclude, head, READ_ONLY, repositoryId, type ToolContext } from './tool.ts';

const symbolSchema = z.object({
  name: z.string().nullable().describe('Qualified with dots. Null for changed lines outside any symbol.'),
  kind: z.string().nullable(),
  change: z.enum(['added', 'modified', 'removed', 'moved', 'renamed']),
  from: z.object({ path: z.string(), name: z.string() }).nullable(),
  role: z.string(),
  side: z.enum(['head', 'base']),
  start_line: z.int(),
  end_line: z.int(),
});

const fileSchema = z.object({
  path: z.string(),
  status: z.enum(['added', 'modified', 'removed', 'renamed']),
  previous_path: z.string().nullable(),
  language: z.string().nullable(),
  symbols: z.array(symbolSchema),
});

const outputSchema = z.object({
  base_sha: z.string().describe('The merge base.'),
  head_sha: z.string().nullable().describe('Null for uncommitted work.'),
  incomplete: z.boolean().describe('A language server failed, so some files lack their symbols.'),
  next_cursor: z.string().nullable(),
  files: z.array(fileSchema),
  ignored: z.array(z.string()).describe('Changed lockfiles, generated and vendored files.'),
  unread: z.array(z.object({ path: z.string(), cause: z.string() })),
});

type Listing = Pick<ChangedSymbolList, 'files' | 'ignored' | 'unread'>;

const SYMBOLS_PER_ENTRY = 100;

/** A file with more symbols than fit on a page is listed in several parts. */
function toParts({ symbols, ...file }: Listing['files'][number]): Listing['files'] {
  return Array.from({ length: Math.ceil(symbols.length / SYMBOLS_PER_ENTRY) || 1 }, (_, part) => ({
    ...file,
    symbols: symbols.slice(part * SYMBOLS_PER_ENTRY, (part + 1) * SYMBOLS_PER_ENTRY),
  }));
}

function pageChange({ files, ignored, unread }: Listing, from: string | undefined) {
  const entries: Partial<Listing>[] = [
    ...files.flatMap(toParts).map((file) => ({ files: [file] })),
    ...unread.map((file) => ({ unread: [file] })),
    ...ignored.map((path) => ({ ignored: [path] })),
  ];
  const { items, next_cursor } = pageOf(
    entries.map((item) => ({ item, size: JSON.stringify(item).length })),
    entries,
    from,
  );
  return {
    next_cursor,
    files: items.flatMap((item) => item.files ?? []),
    ignored: items.flatMap((item) => item.ignored ?? []),
    unread: items.flatMap((item) => item.unread ?? []),
  };
}

export function findChangedSymbols(server: McpServer, { workspaces, analyser: { symbols, log } }: ToolContext): void {
  const inputSchema = z.object({
    repository_id: repositoryId(workspaces),
    base: z
      .string()
      .optional()
      .describe('A branch, tag or commit. Default: the default branch if head is given, else HEAD.'),
    head,
    exclude,
    cursor,
  });
  const description =
    'Lists the symbols that head added, modified, removed, moved or renamed since its merge base with base. With no arguments: the uncommitted work. Lines count from 1. While next_cursor is not null, there are more pages.';
  server.registerTool(
    'find_changed_symbols',
    { description, inputSchema, outputSchema, annotations: READ_ONLY },
    (input) =>
      answer(log, async () => {
        const list = await readChangedSymbols(workspaces.get(input.repository_id).repository(), input, symbols);
        return { ...list, ...pageChange(list, input.cursor ?? undefined) };
      }),
  );
}
