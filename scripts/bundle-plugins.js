// How esbuild packs some libraries, so that a command loads only what it uses. No library's source is changed.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

/**
 * jira.js imports the whole of zod, with all its locales. Sharing our copy would make every command load them,
 * so it gets zod's CommonJS build, which is loaded only with jira.js itself.
 */
const separateZodForJira = {
  name: 'separate-zod-for-jira',
  setup: (build) =>
    build.onResolve({ filter: /^zod$/ }, ({ importer }) =>
      /node_modules[\\/]jira\.js[\\/]/.test(importer) ? { path: createRequire(importer).resolve('zod') } : undefined,
    ),
};

/** iconv-lite requires the table of an Asian encoding when it meets one. As files of their own, they wait until then. */
const separateEncodingTables = {
  name: 'separate-encoding-tables',
  setup: (build) =>
    build.onLoad({ filter: /iconv-lite[\\/]encodings[\\/]tables[\\/].*\.json$/ }, ({ path }) => ({
      contents: readFileSync(path),
      loader: 'copy',
    })),
};

export const plugins = [separateZodForJira, separateEncodingTables];
