import { type Repository, resolveRange } from '../adapters/git/local.ts';
import { readChange } from '../adapters/git/read-change.ts';
import { withHead } from '../adapters/git/with-head.ts';
import type { SymbolSource } from '../domain/symbol.ts';
import { type ChangedSymbolList, listChangedSymbols } from '../report/changed-symbols.ts';

export interface ChangedSymbolsQuery {
  base?: string | undefined;
  head?: string | undefined;
  exclude?: string[] | undefined;
}

/** Without a head, the work tree counts. Without a base too, only what is not yet committed counts. */
export function readChangedSymbols(
  repository: Repository,
  query: ChangedSymbolsQuery,
  symbols: SymbolSource,
): Promise<ChangedSymbolList> {
  const base = query.base || (query.head || repository.root === null ? undefined : 'HEAD');
  return withHead(repository, query.head, async ({ repository: withWork, head, uncommitted }) => {
    const range = await resolveRange(withWork, { base, head });
    return listChangedSymbols(await readChange(withWork, range, { symbols, exclude: query.exclude }), uncommitted);
  });
}
