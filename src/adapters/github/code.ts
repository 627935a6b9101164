import * as z from 'zod';
import type { RepositoryApi } from '../../domain/forge.ts';
import { githubError } from './failures.ts';
import { encodePath } from './paths.ts';
import { repositoryInfo, sha } from './schemas.ts';
import type { RepositoryScope } from './scope.ts';

const contents = z.union([
  z.object({ type: z.literal('file'), encoding: z.string(), content: z.string() }),
  z.object({ type: z.enum(['symlink', 'submodule', 'dir']) }).transform(() => null),
  z.array(z.unknown()).transform(() => null),
]);

const comparison = z.object({
  merge_base_commit: z.object({ sha }),
  commits: z.array(z.object({ commit: z.object({ message: z.string() }), parents: z.array(z.unknown()) })),
  files: z.array(z.object({ filename: z.string(), previous_filename: z.string().optional() })).optional(),
});

const MOST_LISTED_FILES = 300;

const folder = z.array(z.object({ name: z.string() }));

const standing = z.object({ status: z.enum(['ahead', 'behind', 'diverged', 'identical']) });

type CodeApi = Pick<
  RepositoryApi,
  'info' | 'gitAuthorization' | 'defaultBranchFile' | 'topLevel' | 'compare' | 'contains'
>;

export function codeApi({ api, name, path }: RepositoryScope): CodeApi {
  const range = (base: string, head: string) => path(`/compare/${encodePath(base)}...${encodePath(head)}`);
  return {
    info: async () => api.get(path(), repositoryInfo),

    async gitAuthorization() {
      const token = await api.token();
      return token && `Basic ${btoa(`x-access-token:${token}`)}`;
    },

    async defaultBranchFile(file) {
      const found = await api.find(path(`/contents/${encodePath(file)}`), contents);
      if (!found) return null;
      if (found.encoding === 'base64') return Buffer.from(found.content, 'base64');
      throw githubError(
        'bad-reply',
        `GitHub does not send ${file} of ${name}, as it is over 1 MB. Make the file smaller.`,
      );
    },

    async topLevel(ref) {
      return ((await api.find(path('/contents'), folder, { ref })) ?? []).map((entry) => entry.name);
    },

    async compare(base, headSha) {
      const { merge_base_commit, commits, files } = await api.get(range(base, headSha), comparison, {
        per_page: '100',
      });
      const own = commits.filter(({ parents }) => parents.length < 2);
      const listed = files && files.length < MOST_LISTED_FILES ? files : null;
      return {
        mergeBase: merge_base_commit.sha,
        messages: own.map(({ commit }) => commit.message),
        paths: listed?.flatMap((file) => [file.filename, file.previous_filename ?? []].flat()) ?? null,
      };
    },

    async contains(ref, commit) {
      // This way round, a commit that is contained has no diff for GitHub to work out and send.
      const found = await api.find(range(ref, commit), standing, { per_page: '1' });
      return found?.status === 'behind' || found?.status === 'identical';
    },
  };
}
