// A match is a function of the logged request, or `{ method, path }` with both optional, where `path` is a RegExp
// or text that the path contains. Git's paths end in `/info/refs` and `/git-upload-pack`; GraphQL's is `/graphql`.
function matches(match, request) {
  if (typeof match === 'function') return match(request);
  const { method = request.method, path = '' } = match;
  return (
    method === request.method && (typeof path === 'string' ? request.path.includes(path) : path.test(request.path))
  );
}

export class Faults {
  #rules = new Set();

  /**
   * Fails the next `times` matching requests; with `after`, once they have taken effect. Status 0 drops the
   * connection, and a text `body` is sent as HTML. Gives `{ hits, clear() }`.
   */
  fail(match, { status = 500, headers = {}, body = { message: 'Injected failure' }, times = 1, after = false } = {}) {
    return this.#add({ match, times, after, act: () => ({ status, headers, body }) });
  }

  /**
   * Keeps the next matching request waiting; with `after`, once it has taken effect. Gives `{ arrived, release(),
   * drop() }`. A released request goes on even if its sender has died; a dropped one loses its connection.
   */
  hold(match, { after = false } = {}) {
    let announce;
    let settle;
    const arrived = new Promise((resolve) => {
      announce = resolve;
    });
    const settled = new Promise((resolve) => {
      settle = resolve;
    });
    const act = (request) => {
      announce(request);
      return settled;
    };
    const rule = this.#add({ match, times: 1, after, act });
    const end = (reply) => {
      rule.clear();
      settle(reply);
    };
    return { arrived, release: () => end(null), drop: () => end({ status: 0 }) };
  }

  clear() {
    this.#rules.clear();
  }

  /** The reply to send in place of the real one, if any. */
  async apply(request, after) {
    const rule = [...this.#rules].find((each) => each.after === after && matches(each.match, request));
    if (!rule) return null;
    if (++rule.hits >= rule.times) rule.clear();
    return rule.act(request);
  }

  #add(fields) {
    const rule = { ...fields, hits: 0, clear: () => this.#rules.delete(rule) };
    this.#rules.add(rule);
    return rule;
  }
}
