import type { FactRules } from '../walker.ts';
import { bashFacts } from './bash.ts';
import { cFacts } from './c-family.ts';
import { csharpFacts } from './csharp.ts';
import { goFacts } from './go.ts';
import { javaFacts } from './java.ts';
import { kotlinFacts } from './kotlin.ts';
import { phpFacts } from './php.ts';
import { pythonFacts } from './python.ts';
import { rubyFacts } from './ruby.ts';
import { rustFacts } from './rust.ts';
import { typescriptFacts } from './typescript.ts';

/** By the language's name. Only the outline server loads these. */
export const FACT_RULES: Record<string, FactRules> = {
  bash: bashFacts,
  c: cFacts,
  cpp: cFacts,
  csharp: csharpFacts,
  go: goFacts,
  java: javaFacts,
  javascript: typescriptFacts,
  kotlin: kotlinFacts,
  php: phpFacts,
  python: pythonFacts,
  ruby: rubyFacts,
  rust: rustFacts,
  typescript: typescriptFacts,
};
