import { lstatSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseEnv } from 'node:util';
import { saveVariables } from '../../../src/cli/setup/env-file.ts';
import { removeRepositories, temporaryFolder } from '../../support/git-repository.js';

afterAll(removeRepositories);

test.each(['PORT=1', 'APP_ID=\r\nPORT=1\r\n', 'APP_ID=""\nPORT=1\n', 'export APP_ID=\nPORT=1 # mine'])(
  'a value saved through a link to %j is the one that is read back, beside the others',
  (before) => {
    const dir = temporaryFolder();
    const [file, link] = ['real', '.env'].map((name) => join(dir, name));
    writeFileSync(file, before);
    symlinkSync(file, link);
    saveVariables(link, { APP_ID: '7', PRIVATE_KEY: 'a+b/c==' });
    expect({ ...parseEnv(readFileSync(file, 'utf8')) }).toEqual({ APP_ID: '7', PRIVATE_KEY: 'a+b/c==', PORT: '1' });
    expect(lstatSync(link).isSymbolicLink()).toBe(true);
  },
);
