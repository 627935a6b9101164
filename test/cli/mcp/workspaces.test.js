import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { openWorkspaces } from '../../../src/cli/mcp/workspaces.ts';
import { removeRepositories, temporaryFolder } from '../../support/git-repository.js';

afterAll(removeRepositories);

function folder(name) {
  const path = join(temporaryFolder(), name);
  mkdirSync(path);
  return path;
}

test("a repository's id is its folder's name, or its path where two share a name", async () => {
  const dirs = ['shop', 'api', 'api'].map(folder);
  const workspaces = await openWorkspaces(dirs);
  expect(workspaces.ids).toEqual(['shop', dirs[1], dirs[2]]);
  expect(workspaces.ids.map((id) => workspaces.get(id).name)).toEqual(dirs);
  expect(() => workspaces.get('api')).toThrow('is not a repository of this server');
});

test('a repository that is named twice is still the only one', async () => {
  const dir = folder('shop');
  expect((await openWorkspaces([dir, `${dir}/`])).get(undefined).name).toBe(dir);
});
