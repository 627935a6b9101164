import type { Language } from './language.ts';

export const markdown: Language = {
  name: 'markdown',
  files: ['.md', '.markdown', '.mdx'],
  comments: [],
  reader: 'markdown',
};
