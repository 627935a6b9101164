import { readFileSync } from 'node:fs';

/** The cases of `test/data/NAME.jsonl` and `NAME-more.jsonl`. Their expectations are model-labelled. */
export function casesOf(name) {
  return [name, `${name}-more`].flatMap((file) =>
    readFileSync(new URL(`../data/${file}.jsonl`, import.meta.url), 'utf8')
      .split('\n')
      .filter(Boolean)
      .map((line) => JSON.parse(line)),
  );
}

export const fileText = ({ content }) => (typeof content === 'string' ? content : JSON.stringify(content, null, 1));
