import { posix } from 'node:path';
import type { SourceTest } from './source-tests.ts';

const LEADS_A_TEST = /^\s*(?:\/\/|\/?\*|#|@|\[|--)/;

/** Finds the numbers of a ticket's criteria in tags such as `SHOP-142#3`, or `shop_142_3` in a function's name. */
export function tagFinder(key: string): (text: string) => number[] {
  // A ticket from a file has the file's name as its key.
  const name = posix
    .basename(key)
    .replace(/\.\p{L}+$/u, '')
    .replace(/[^\p{L}\p{N}]+/gu, '[-_#]?');
  const tag = new RegExp(String.raw`(?<![\p{L}\p{N}])(?:test)?${name}(?:#|_(?:ac)?)(\d{1,3})(?!\d)`, 'giu');
  return (text) => (name ? [...text.matchAll(tag)].map(([, number]) => Number(number)) : []);
}

/** Where a tag may stand: in its title or a group's, in its own lines, or in the comments and marks above it. */
export function taggableText({ groups, fact: { node, file } }: SourceTest): string {
  let first = node.line - 1;
  while (LEADS_A_TEST.test(file.lines[first - 1] ?? '')) first--;
  return [...groups, ...file.lines.slice(first, node.endLine)].join('\n');
}
