import type { RepositoryApi } from '../../domain/forge.ts';
import { artifactsApi } from './artifacts.ts';
import { checksApi } from './checks.ts';
import { ciApi } from './ci.ts';
import { codeApi } from './code.ts';
import { commentsApi } from './comments.ts';
import { issuesApi } from './issues.ts';
import { repositoryPath } from './paths.ts';
import { pullsApi } from './pulls.ts';
import { reviewsApi } from './reviews.ts';
import type { RepositoryScope } from './scope.ts';

export function repositoryApi(given: Omit<RepositoryScope, 'path'>): RepositoryApi {
  const scope = { ...given, path: (rest = '') => repositoryPath(given.name) + rest };
  return {
    ...codeApi(scope),
    ...pullsApi(scope),
    ...reviewsApi(scope),
    ...issuesApi(scope),
    ...commentsApi(scope),
    ...checksApi(scope),
    ...ciApi(scope),
    ...artifactsApi(scope),
  };
}
