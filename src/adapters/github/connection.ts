import * as z from 'zod';
import { failedWith } from '../../domain/errors.ts';
import { type Attempt, CHECK_HOST, type Credential, failure, queryRefusal, quote, type Reply } from './failures.ts';
import { GRAPHQL_PATH, type Request, type Transport } from './transport.ts';

/** On whose behalf requests go. */
export interface Access {
  credential(): Promise<Credential>;
  /** Waits until the next write may go. */
  writeTurn(): Promise<void>;
}

type Query = Record<string, string>;
type Answer = Reply & { attempt: Attempt };

const queryReply = z.object({
  data: z.unknown().optional(),
  errors: z.array(z.object({ type: z.string().optional(), message: z.string() })).optional(),
});

/** Requests whose replies are checked against a schema. Nothing is retried. */
export class Connection {
  constructor(
    private readonly transport: Transport,
    private readonly access: Access,
  ) {}

  async get<T>(path: string, schema: z.ZodType<T>, query?: Query): Promise<T> {
    return parse(schema, await this.#send({ method: 'GET', path, query }));
  }

  /** Null for a 404. */
  find<T>(path: string, schema: z.ZodType<T>, query?: Query): Promise<T | null> {
    return this.unlessMissing(() => this.get(path, schema, query));
  }

  /** Null if what `action` asks for is not found. An installation that is not found still rejects. */
  async unlessMissing<T>(action: () => Promise<T>): Promise<T | null> {
    await this.access.credential();
    try {
      return await action();
    } catch (error) {
      if (failedWith(error, 'not-found')) return null;
      throw error;
    }
  }

  /** All pages, or those up to the one after which the items are `enough`. */
  async list<T>(path: string, schema: z.ZodType<T[]>, filter?: Query, enough?: (items: T[]) => boolean): Promise<T[]> {
    const items: T[] = [];
    let query: Query | null = { ...filter, per_page: '100' };
    while (query) {
      const answer = await this.#send({ method: 'GET', path, query });
      items.push(...parse(schema, answer));
      query = enough?.(items) ? null : nextQuery(answer);
    }
    return items;
  }

  async write<T>(method: Request['method'], path: string, schema: z.ZodType<T>, body?: object): Promise<T> {
    await this.access.writeTurn();
    return parse(schema, await this.#send({ method, path, body }));
  }

  /** Any error fails the query, as partial data would pass for a shorter list. */
  async graphql<T>(subject: string, query: string, variables: object, schema: z.ZodType<T>): Promise<T> {
    const request: Request = { method: 'POST', path: GRAPHQL_PATH, body: { query, variables } };
    const answer = await this.#send(request, `the query for ${subject}`);
    const { data, errors } = parse(queryReply, answer);
    if (errors?.[0]) throw queryRefusal(answer.attempt, errors[0], answer.headers);
    return parse(schema, { ...answer, data });
  }

  async #send(request: Request, label = `${request.method} ${request.path}`): Promise<Answer> {
    const attempt = { label, credential: await this.access.credential() };
    return { ...(await this.transport(request, attempt)), attempt };
  }
}

function parse<T>(schema: z.ZodType<T>, { data, attempt }: Answer): T {
  const result = schema.safeParse(data);
  if (result.success) return result.data;
  const field = quote(result.error.issues[0]?.path.join('.') ?? '', attempt.credential);
  const shape = field ? `has no valid "${field}"` : 'has the wrong shape';
  const problem = typeof data === 'string' ? 'is a web page or text, not JSON' : shape;
  throw failure('bad-reply', `GitHub's reply to ${attempt.label} ${problem}. ${CHECK_HOST}`);
}

// Only the link's query is used, so the token never follows a link to another host.
function nextQuery({ headers }: Reply): Query | null {
  const next = String(headers.link ?? '')
    .split('<')
    .find((link) => link.includes('rel="next"'));
  if (!next) return null;
  return Object.fromEntries(new URLSearchParams(next.slice(next.indexOf('?'), next.indexOf('>'))));
}
