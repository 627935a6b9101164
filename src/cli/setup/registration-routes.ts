import { timingSafeEqual } from 'node:crypto';
import { messageOf } from '../../domain/errors.ts';
import type { Routes } from '../../handlers/http/listen.ts';
import { Refusal, type Reply, type Route } from '../../handlers/http/reply.ts';
import { applicationOf } from './application.ts';
import { modelVariablesOf } from './model-field.ts';
import { donePage, questionsPage, reviewPage } from './pages.ts';
import { type NewApp, redeemCode } from './redeem-code.ts';

export interface Registration {
  apiUrl: string;
  githubUrl: string;
  /** Known only to the terminal, the browser and GitHub, so no other site can have us adopt its app. */
  state: string;
  /** A command that gives this server a public address. */
  tunnel: string;
  save(app: NewApp): void;
}

/** GitHub's manifest flow: two pages that lead to GitHub, and the one that it sends the browser back to. */
export function registrationRoutes({ apiUrl, githubUrl, state, tunnel, save }: Registration): Routes {
  const guarded =
    (answer: (query: URLSearchParams, origin: string) => Promise<Reply> | Reply): Route =>
    async ({ url = '/', socket }) => {
      const { searchParams, origin } = new URL(url, `http://127.0.0.1:${socket.localPort}`);
      const given = Buffer.from(searchParams.get('state') ?? '');
      if (given.length !== state.length || !timingSafeEqual(given, Buffer.from(state)))
        throw new Refusal(403, 'This page is not part of the set-up. Open the whole address in the terminal.');
      return answer(searchParams, origin);
    };

  // GitHub gives the key once, so it is kept for a reload in case saving fails.
  let redeemed: Promise<NewApp> | null = null;
  let saved = false;
  let modelVariables = {};

  async function finish(code: string): Promise<Reply> {
    redeemed ??= redeemCode(apiUrl, code);
    const app = await redeemed.catch((error: unknown) => {
      redeemed = null;
      throw new Refusal(502, messageOf(error));
    });
    try {
      if (!saved) save({ ...app, variables: { ...app.variables, ...modelVariables } });
      saved = true;
    } catch (error) {
      throw new Refusal(500, `Cannot save the credentials (${messageOf(error)}). Mend that, and reload this page.`);
    }
    return donePage(app.installUrl);
  }

  return {
    'GET /': guarded(() => questionsPage(state, tunnel)),
    'GET /review': guarded(async (query, origin) => {
      modelVariables = await modelVariablesOf(query.get('model')?.trim() ?? '');
      return reviewPage(applicationOf(query, githubUrl, `${origin}/registered`));
    }),
    'GET /registered': guarded((query) => {
      const code = query.get('code');
      if (!code) throw new Refusal(400, 'GitHub sent no code. Start again at the address in the terminal.');
      return finish(code);
    }),
  };
}
