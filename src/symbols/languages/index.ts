import { posix } from 'node:path';
import { InputError } from '../../domain/errors.ts';
import { bash } from './bash.ts';
import { c, cpp } from './c-family.ts';
import { components } from './components.ts';
import { csharp } from './csharp.ts';
import { css } from './css.ts';
import { dart } from './dart.ts';
import { json, toml, yaml } from './data.ts';
import { dockerfile } from './dockerfile.ts';
import { elixir } from './elixir.ts';
import { go } from './go.ts';
import { graphql } from './graphql.ts';
import { java } from './java.ts';
import { kotlin } from './kotlin.ts';
import type { Language } from './language.ts';
import { lua } from './lua.ts';
import { make } from './make.ts';
import { markdown } from './markdown.ts';
import { objectiveC } from './objective-c.ts';
import { php } from './php.ts';
import { prisma } from './prisma.ts';
import { protobuf } from './protobuf.ts';
import { python } from './python.ts';
import { r } from './r.ts';
import { ruby } from './ruby.ts';
import { rust } from './rust.ts';
import { scala } from './scala.ts';
import { solidity } from './solidity.ts';
import { sql } from './sql.ts';
import { swift } from './swift.ts';
import { terraform } from './terraform.ts';
import { scripts } from './typescript.ts';
import { zig } from './zig.ts';

export const LANGUAGES: Language[] = [
  ...scripts,
  ...components,
  python,
  java,
  kotlin,
  csharp,
  go,
  rust,
  ruby,
  php,
  c,
  cpp,
  objectiveC,
  swift,
  dart,
  scala,
  elixir,
  lua,
  zig,
  r,
  solidity,
  bash,
  sql,
  protobuf,
  graphql,
  prisma,
  terraform,
  css,
  make,
  dockerfile,
  yaml,
  json,
  toml,
  markdown,
];

export const languageId = (language: Language): string => language.id ?? language.name;

/** A key of `symbols.servers` that is no built-in language is an extension, as `.lua` or `lua`. */
function operatorLanguage(key: string): Language {
  if (!/^\.?[\w+-]+$/.test(key)) {
    throw new InputError(
      `symbols.servers has the key ${JSON.stringify(key)}. Use a language or an extension, as python or .lua.`,
    );
  }
  const name = key.replace(/^\./, '');
  return { name, files: [`.${name.toLowerCase()}`], comments: ['//', '/*', '#', '--'] };
}

export function languagesWith(serverKeys: string[]): Language[] {
  const added = serverKeys.filter((key) => !LANGUAGES.some(({ name }) => name === key));
  return [...added.map(operatorLanguage), ...LANGUAGES];
}

/** The text, where it is at hand, decides between languages that share an extension. */
export function findLanguage(languages: Language[], path: string, text = ''): Language | null {
  const name = posix.basename(path);
  const extension = posix.extname(name).toLowerCase();
  const usual = languages.find(({ files }) => files.includes(extension) || files.includes(name));
  const marked = languages.find(
    ({ sharedFiles }) => sharedFiles?.extension === extension && sharedFiles.mark.test(text),
  );
  // An extension that the operator has given to a server stays with that server.
  return (usual?.reader && marked) || (usual ?? null);
}
