import { unquote } from './language.ts';

const TEST = /^(?:(?:[fx]?(?:it|test|describe)|[x]?context|suite|specify|bench|scenario)\b|(?:t|Deno|QUnit)\.test$)/;
const HOOK = /\.(?:before|after)(?:Each|All)?$|\.(?:use|extend)$/;
const DOTTED_NAME = /^[\p{L}\p{N}_$.]{1,80}$/u;

/**
 * The name of a JavaScript call that takes a callback, from the text of its callee and first argument: a test's
 * title, or the call itself for a route or a top-level handler. Null for other callbacks, which are just code.
 */
export function callbackName(callee: string, first: string, local: boolean): string | null {
  const quoted = /^["'`]/.test(first);
  if (TEST.test(callee) && !HOOK.test(callee)) {
    if (quoted) return unquote(first).trim() || first;
    // `describe(Cart.name, …)` is a suite, but `context.run(store, …)` is not.
    return /^(?:it|test|describe)\b/.test(callee) && DOTTED_NAME.test(first) ? first : null;
  }
  if (!quoted || !DOTTED_NAME.test(callee)) return null;
  return !local || first[1] === '/' ? `${callee}(${first})` : null;
}
