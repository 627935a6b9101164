import type { SpecLayout } from '../layout.ts';

/** Any Markdown file that the `specs` setting points to. It is read like a ticket. */
export const markdownAt = (isSpec: (path: string) => boolean): SpecLayout => ({
  placeOf: (path) => (/\.(?:md|markdown|mdx)$/i.test(path) && isSpec(path) ? { root: path, name: path } : undefined),
  recognises: () => false,
  read: () => ({ title: '', criteria: [], tasks: [] }),
});
