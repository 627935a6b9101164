import type { RepositoryApi } from '../../domain/forge.ts';
import { checksApi } from './checks.ts';
import { codeApi } from './code.ts';
import { commentsApi } from './comments.ts';
import { type Access, Connection } from './connection.ts';
import { issuesApi } from './issues.ts';
import { repositoryPath } from './paths.ts';
import { pullsApi } from './pulls.ts';
import { reviewsApi } from './reviews.ts';
import type { Scope, Self } from './scope.ts';
import type { Transport } from './transport.ts';

export function repositoryApi(name: string, transport: Transport, access: Access, self: Self): RepositoryApi {
  const path = (rest = '') => repositoryPath(name) + rest;
  const scope: Scope = { name, path, self, api: new Connection(transport, access) };
  return {
    ...codeApi(scope),
    ...pullsApi(scope),
    ...reviewsApi(scope),
    ...issuesApi(scope),
    ...commentsApi(scope),
    ...checksApi(scope),

    async gitAuthorization() {
      const { token } = await access.credential();
      return token === null ? null : `Basic ${Buffer.from(`x-access-token:${token}`).toString('base64')}`;
    },
  };
}
