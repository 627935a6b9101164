import * as z from 'zod';
import type { Scope } from './scope.ts';

export const PAGE_INFO = 'pageInfo { hasNextPage endCursor }';

export function nodesOf<T>(node: z.ZodType<T>) {
  const pageInfo = z.object({ hasNextPage: z.boolean(), endCursor: z.string().nullable() });
  return z.object({ nodes: z.array(node), pageInfo });
}

/** Runs a query on the repository once for each page. It gets `$owner`, `$name` and `$after`. */
export async function queryPages<Page extends { pageInfo: { hasNextPage: boolean; endCursor: string | null } }>(
  { api, name: fullName }: Scope,
  subject: string,
  query: string,
  variables: object,
  schema: z.ZodType<Page>,
): Promise<Page[]> {
  const [owner, name] = fullName.split('/');
  const reply = z.object({ repository: schema });
  const pages: Page[] = [];
  let after: string | null = null;
  do {
    const { repository }: { repository: Page } = await api.graphql(
      subject,
      query,
      { ...variables, owner, name, after },
      reply,
    );
    pages.push(repository);
    after = repository.pageInfo.hasNextPage ? repository.pageInfo.endCursor : null;
  } while (after !== null);
  return pages;
}
