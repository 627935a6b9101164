import * as z from 'zod';
import { failedWith } from '../../domain/errors.ts';
import { CHECK_HOST, githubError } from './failures.ts';
import type { Client } from './octokit.ts';

type Query = Record<string, string>;

/** Requests whose replies are checked against a schema. */
export class Connection {
  /** `signIn` rejects if there is no token to be had, so that this never passes for a missing file. */
  constructor(private readonly signIn: () => Promise<Client>) {}

  async get<T>(path: string, schema: z.ZodType<T>, query?: Query): Promise<T> {
    const { reader } = await this.signIn();
    return parse(`GET ${path}`, schema, (await reader.request(`GET ${path}`, query)).data);
  }

  /** Null for a 404. */
  find<T>(path: string, schema: z.ZodType<T>, query?: Query): Promise<T | null> {
    return this.unlessMissing(() => this.get(path, schema, query));
  }

  async unlessMissing<T>(action: () => Promise<T>): Promise<T | null> {
    await this.signIn();
    return action().catch((error: unknown) => {
      if (failedWith(error, 'not-found')) return null;
      throw error;
    });
  }

  /** All pages, or those up to the one after which the items are `enough`. */
  async list<T>(path: string, schema: z.ZodType<T[]>, query?: Query, enough?: (items: T[]) => boolean): Promise<T[]> {
    const { reader } = await this.signIn();
    const items: T[] = [];
    for await (const { data } of reader.paginate.iterator(`GET ${path}`, { ...query, per_page: 100 })) {
      items.push(...parse(`GET ${path}`, schema, data));
      if (enough?.(items)) break;
    }
    return items;
  }

  /** Where GitHub sends this request on to. The caller goes there itself, so that no token is sent along. */
  async redirect(path: string): Promise<string> {
    const { reader } = await this.signIn();
    const request = { redirect: 'manual', parseSuccessResponseBody: false } as const;
    const { headers } = await reader.request(`GET ${path}`, { request });
    return parse(`GET ${path}`, z.object({ location: z.url({ protocol: /^https?$/ }) }), headers).location;
  }

  /** Messages name the request by `label`, where its path holds a secret. */
  async write<T>(
    method: string,
    path: string,
    schema: z.ZodType<T>,
    body?: object,
    label = `${method} ${path}`,
  ): Promise<T> {
    const { writer } = await this.signIn();
    const reply = await writer.request(`${method} ${path}`, { ...(body && { data: body }), request: { label } });
    return parse(label, schema, reply.data);
  }

  async graphql<T>(subject: string, query: string, variables: object, schema: z.ZodType<T>): Promise<T> {
    const { reader } = await this.signIn();
    const label = `the query for ${subject}`;
    // Enterprise Server has GraphQL beside /api/v3, not under it. Octokit's own method fails on a single hidden node.
    const baseUrl = reader.request.endpoint.DEFAULTS.baseUrl.replace(/\/v3$/, '');
    const reply = await reader.request('POST /graphql', { baseUrl, data: { query, variables }, request: { label } });
    return parse(label, z.object({ data: schema }), reply.data).data as T;
  }

  /** What git signs in with, or null without credentials. */
  async token(): Promise<string | null> {
    const { reader } = await this.signIn();
    return ((await reader.auth({ type: 'installation' })) as { token?: string }).token ?? null;
  }
}

function parse<T>(label: string, schema: z.ZodType<T>, data: unknown): T {
  const result = schema.safeParse(data);
  if (result.success) return result.data;
  const field = result.error.issues[0]?.path.join('.');
  const problem = field ? `has no valid ${JSON.stringify(field.slice(0, 100))}` : 'has the wrong shape';
  throw githubError('bad-reply', `GitHub's reply to ${label} ${problem}. ${CHECK_HOST}`);
}
