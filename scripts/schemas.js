// Writes schemas/ from the zod schemas. Run `npm run schemas` after changing a setting.
import { mkdirSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import * as esbuild from 'esbuild';
import * as z from 'zod';

const at = (path) => new URL(`../${path}`, import.meta.url);

function render(title, schema) {
  // Editors' YAML support reads draft 7.
  const json = z.toJSONSchema(schema, { io: 'input', target: 'draft-7' });
  return `${JSON.stringify({ $schema: json.$schema, title, ...json }, tidy, 2)}\n`;
}

/** A key with nothing after it keeps its default, so a section may be null. No setting needs zod's bound on integers. */
function tidy(key, value) {
  if (key === 'type' && (value === 'object' || value === 'array')) return [value, 'null'];
  return value === Number.MAX_SAFE_INTEGER ? undefined : value;
}

/** Each file's text, by its name. */
export function schemaFiles({ settingsSchema, repositorySettingsSchema }) {
  return {
    'config.schema.json': render("pr-agent: the operator's config.yml", settingsSchema),
    'repository.schema.json': render("pr-agent: a repository's .github/pr-agent.yml", repositorySettingsSchema),
  };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  // Node 20 cannot import TypeScript.
  const bundle = at('.cache/settings.js');
  await esbuild.build({
    stdin: {
      contents: "export * from './operator.ts'; export * from './repository.ts';",
      resolveDir: fileURLToPath(at('src/domain/settings')),
    },
    outfile: fileURLToPath(bundle),
    bundle: true,
    format: 'esm',
    packages: 'external',
    platform: 'node',
  });
  mkdirSync(at('schemas'), { recursive: true });
  for (const [name, text] of Object.entries(schemaFiles(await import(bundle))))
    writeFileSync(at(`schemas/${name}`), text);
}
