import { createGitHub } from '../../../src/adapters/github/client.ts';
import { startFakeGitHub } from '../../fakes/github/index.js';

/** A fresh fake for each test, with the private repository acme/shop and the app's client for it. */
export function useGitHub() {
  const setting = {};
  beforeEach(async () => {
    setting.fake = await startFakeGitHub();
    setting.repo = setting.fake.createRepository('acme/shop', {
      files: { 'src/cart.ts': 'one\ntwo\nthree\nfour\nfive\n' },
    });
    setting.connect = (options) =>
      createGitHub({
        apiUrl: setting.fake.apiUrl,
        host: setting.fake.env.GHE_HOST,
        auth: { appId: setting.fake.app.id, privateKey: setting.fake.env.PRIVATE_KEY },
        writeIntervalSeconds: 0,
        ...options,
      });
    setting.withToken = (token) => setting.connect({ auth: { token } }).repository('acme/shop');
    setting.client = setting.connect();
    setting.api = setting.client.repository('acme/shop', setting.repo.installation.id);
    setting.count = (part) => setting.fake.requests.filter(({ path }) => path.includes(part)).length;
  });
  afterEach(async () => {
    await setting.fake.close();
    expect(setting.fake.unexpected).toEqual([]);
  });
  return setting;
}

export const CHECK = { externalId: 'x1', conclusion: 'success', title: 'Title', summary: 'Summary', annotations: [] };
