import type { FactRules } from '../walker.ts';
import { bashFacts } from './bash.ts';
import { cFacts } from './c-family.ts';
import { componentFacts } from './components.ts';
import { csharpFacts } from './csharp.ts';
import { dartFacts } from './dart.ts';
import { elixirFacts } from './elixir.ts';
import { goFacts } from './go.ts';
import { javaFacts } from './java.ts';
import { kotlinFacts } from './kotlin.ts';
import { luaFacts } from './lua.ts';
import { objectiveCFacts } from './objective-c.ts';
import { phpFacts } from './php.ts';
import { pythonFacts } from './python.ts';
import { rFacts } from './r.ts';
import { rubyFacts } from './ruby.ts';
import { rustFacts } from './rust.ts';
import { scalaFacts } from './scala.ts';
import { solidityFacts } from './solidity.ts';
import { swiftFacts } from './swift.ts';
import { typescriptFacts } from './typescript.ts';
import { zigFacts } from './zig.ts';

/** By the language's name. Only the outline server loads these. */
export const FACT_RULES: Record<string, FactRules> = {
  astro: componentFacts,
  bash: bashFacts,
  c: cFacts,
  cpp: cFacts,
  csharp: csharpFacts,
  dart: dartFacts,
  elixir: elixirFacts,
  go: goFacts,
  java: javaFacts,
  javascript: typescriptFacts,
  kotlin: kotlinFacts,
  lua: luaFacts,
  'objective-c': objectiveCFacts,
  php: phpFacts,
  python: pythonFacts,
  r: rFacts,
  ruby: rubyFacts,
  rust: rustFacts,
  scala: scalaFacts,
  solidity: solidityFacts,
  svelte: componentFacts,
  swift: swiftFacts,
  typescript: typescriptFacts,
  vue: componentFacts,
  zig: zigFacts,
};
