import type { CodeSymbol, Range } from '../../../domain/symbol.ts';
import { readRange } from '../../lsp/read-reply.ts';
import type { OpenDocument } from '../../lsp/server-spec.ts';
import { contains, type SourceText } from '../../source-text.ts';
import { flatten } from '../../tree.ts';
import { textBefore } from './syntax.ts';

export interface Call {
  range: Range;
  callee: string;
  /** The offset of the first argument. */
  argumentsAt: number;
  /** The callback is inside another call, as in `it('…', fakeAsync(() => {}))`. */
  wrapped: boolean;
}

export interface Calls {
  calls: Map<CodeSymbol, Call>;
  /** There were too many callbacks to look at them all. */
  cutShort: boolean;
}

/** The server takes time in proportion to the file for each position. Beyond this, callbacks are just code. */
const MAX_CALLBACKS = 5000;

const WRAPPER = /,\s*[\w$.]+\($/;

/** The innermost call around `inner` that has arguments before it. `chain` lists the syntax around it, inside out. */
function callAround(inner: Range, chain: Range[], source: SourceText): Omit<Call, 'wrapped'> | null {
  const innerStart = source.offsetAt(inner.start);
  const around = chain.filter((range) => contains(range, inner) && source.offsetAt(range.start) < innerStart);
  for (const [index, range] of around.entries()) {
    const list = around[index - 1];
    if (!list || source.text[source.offsetAt(range.end) - 1] !== ')') continue;
    const head = source.slice({ start: range.start, end: list.start }).trimEnd();
    if (!head.endsWith('(')) continue;
    const listStart = source.offsetAt(list.start);
    const lead = source.text.slice(listStart, listStart + 1000).match(/^(?:\s|\/\/[^\n]*\n)*/)?.[0] ?? '';
    return { range, callee: head.slice(0, -1).trimEnd(), argumentsAt: listStart + lead.length };
  }
  return null;
}

function readChain(reply: unknown, document: OpenDocument): Range[] {
  const chain: Range[] = [];
  for (let link = Object(reply); link.range && chain.length < 10; link = Object(link.parent))
    chain.push(readRange(link.range, document));
  return chain;
}

/** The server lists a callback without its call, which holds a test's title. Selection ranges show the call. */
export async function findCalls(symbols: CodeSymbol[], document: OpenDocument): Promise<Calls> {
  const { source } = document;
  const before = ({ range }: CodeSymbol) => textBefore(source, source.offsetAt(range.start)).trimEnd();
  const all = flatten(symbols).filter(
    (symbol) => symbol.kind === 'function' && (before(symbol).endsWith(',') || WRAPPER.test(before(symbol))),
  );
  const callbacks = all.slice(0, MAX_CALLBACKS);
  const cutShort = all.length > callbacks.length;
  const calls = new Map<CodeSymbol, Call>();
  if (callbacks.length === 0) return { calls, cutShort };
  const replies = await document.ask('textDocument/selectionRange', {
    positions: callbacks.map(({ range }) => range.start),
  });
  if (!Array.isArray(replies)) throw new Error('the selection ranges are not a list');
  for (const [index, callback] of callbacks.entries()) {
    const wrapped = !before(callback).endsWith(',');
    const call = callAround(callback.range, readChain(replies[index], document), source);
    if (call) calls.set(callback, { ...call, wrapped });
  }
  return { calls, cutShort };
}
