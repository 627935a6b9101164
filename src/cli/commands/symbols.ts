import { realpathSync } from 'node:fs';
import { isAbsolute, join, relative } from 'node:path';
import { type FileOutline, outlineFile } from '../../adapters/workspace/outline-file.ts';
import { openWorkspace } from '../../adapters/workspace/workspace.ts';
import { renderSymbolTree } from '../../report/symbol-tree.ts';
import { loadConfig } from '../config/load-config.ts';
import { createCommandLog } from '../logs/command-log.ts';
import { print, printJson, screen } from '../output.ts';
import { openSymbols } from '../wiring/symbols.ts';

export interface SymbolsOptions {
  repo: string;
  ref?: string;
  cache: boolean;
  json?: boolean;
}

/** Enough to keep the servers busy, and few enough for any limit on open files. */
const AT_ONCE = 32;

export async function symbols(paths: string[], { repo, ref, cache, json }: SymbolsOptions): Promise<void> {
  const config = loadConfig();
  const workspace = await openWorkspace(repo);
  // As with `git -C`, a relative path starts at the named folder, which may lie below the top.
  const start = workspace.root === null ? '' : relative(workspace.root, realpathSync(repo));
  const service = openSymbols(config, createCommandLog(config.env));
  const outline = (path: string) =>
    outlineFile(service, workspace, {
      path: !path || isAbsolute(path) ? path : join(start, path),
      ref,
      useCache: cache,
    });
  const files: FileOutline[] = [];
  try {
    for (let done = 0; done < paths.length; done += AT_ONCE) {
      // Of several bad files, the first is the one to report.
      for (const result of await Promise.allSettled(paths.slice(done, done + AT_ONCE).map(outline))) {
        if (result.status === 'rejected') throw result.reason;
        files.push(result.value);
      }
    }
  } finally {
    await service.close();
  }
  if (json) printJson({ files });
  else print(files.map((file) => renderSymbolTree(file.file_path, file, screen())).join('\n\n'));
}
