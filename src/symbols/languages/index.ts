import { posix } from 'node:path';
import { InputError } from '../../domain/errors.ts';
import { bash } from './bash.ts';
import { c, cpp } from './c-family.ts';
import { csharp } from './csharp.ts';
import { go } from './go.ts';
import { java } from './java.ts';
import { kotlin } from './kotlin.ts';
import type { Language } from './language.ts';
import { markdown } from './markdown.ts';
import { php } from './php.ts';
import { python } from './python.ts';
import { ruby } from './ruby.ts';
import { rust } from './rust.ts';
import { scripts } from './typescript.ts';

export const LANGUAGES: Language[] = [
  ...scripts,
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
  bash,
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

export function findLanguage(languages: Language[], path: string): Language | null {
  const name = posix.basename(path);
  const extension = posix.extname(name).toLowerCase();
  return languages.find(({ files }) => files.includes(extension) || files.includes(name)) ?? null;
}
