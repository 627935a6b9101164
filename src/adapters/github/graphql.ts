import * as z from 'zod';
import type { RepositoryScope } from './scope.ts';

export const PAGE_INFO = 'pageInfo { hasNextPage endCursor }';

interface PageInfo {
  hasNextPage: boolean;
  endCursor: string | null;
}

/** GitHub's schema lets a connection, its list of nodes and each node be null. */
export function nodesOf<T>(node: z.ZodType<T>) {
  const pageInfo = z.object({ hasNextPage: z.boolean(), endCursor: z.string().nullable() });
  return z
    .object({ nodes: z.array(node.nullable()).nullable(), pageInfo: pageInfo.optional() })
    .nullable()
    .transform((page) => ({ nodes: page?.nodes?.filter((each) => each !== null) ?? [], pageInfo: page?.pageInfo }));
}

/** Runs a query on the repository once for each page. It gets `$owner`, `$name` and `$after`. */
export async function queryPages<Page extends { pageInfo: PageInfo | undefined }>(
  { api, name: fullName }: RepositoryScope,
  subject: string,
  query: string,
  variables: object,
  schema: z.ZodType<Page>,
): Promise<Page[]> {
  const [owner, name] = fullName.split('/');
  const reply = z.object({ repository: schema });
  const pages: Page[] = [];
  do {
    const after = pages.at(-1)?.pageInfo?.endCursor ?? null;
    pages.push((await api.graphql(subject, query, { ...variables, owner, name, after }, reply)).repository);
  } while (pages.at(-1)?.pageInfo?.hasNextPage);
  return pages;
}
