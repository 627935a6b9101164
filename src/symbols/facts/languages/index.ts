import type { FactRules } from '../walker.ts';
import { csharpFacts } from './csharp.ts';
import { goFacts } from './go.ts';
import { javaFacts } from './java.ts';
import { pythonFacts } from './python.ts';
import { typescriptFacts } from './typescript.ts';

/** By the language's name. Only the outline server loads these. */
export const FACT_RULES: Record<string, FactRules> = {
  csharp: csharpFacts,
  go: goFacts,
  java: javaFacts,
  javascript: typescriptFacts,
  python: pythonFacts,
  typescript: typescriptFacts,
};
