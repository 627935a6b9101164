import { unquote } from './language.ts';

const TEST = /^(?:(?:[fx]?(?:it|test|describe)|[x]?context|suite|specify|bench|scenario)\b|(?:t|Deno|QUnit)\.test$)/;
const HOOK = /\.(?:before|after)(?:Each|All)?$|\.(?:use|extend)$/;
const DOTTED_NAME = /^[\p{L}\p{N}_$.]{1,80}$/u;
const TITLE = /^(?:(["'`])(?:(?!\1)[^\\]|\\[\s\S]){0,1000}\1|[\p{L}\p{N}_$.]{1,80}(?=,|$))/u;

/**
 * The name of a JavaScript call that takes a callback: a test's title, or the call itself for a route or, unless
 * `strict`, any other handler. Null for other callbacks, which are just code.
 */
export function callbackName(callee: string, firstArgument: string, strict: boolean): string | null {
  const title = firstArgument.match(TITLE)?.[0];
  if (!title) return null;
  const quoted = /^["'`]/.test(title);
  if (TEST.test(callee) && !HOOK.test(callee)) {
    if (quoted) return unquote(title).trim() || title;
    // `describe(Cart.name, …)` is a suite, but `context.run(store, …)` is not.
    return /^(?:it|test|describe)\b/.test(callee) ? title : null;
  }
  return quoted && DOTTED_NAME.test(callee) && (!strict || title[1] === '/') ? `${callee}(${title})` : null;
}
