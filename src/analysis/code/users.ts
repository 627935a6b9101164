import type { FileVersion } from '../../domain/change.ts';
import type { Syntax } from '../../domain/syntax-facts.ts';
import { onceForEach } from '../once-for-each.ts';
import { withoutComments } from '../text/comments.ts';
import type { Codebase } from './codebase.ts';
import { type Definition, definedName, indexOf } from './definitions.ts';
import { allOfKind, type Fact, factsOf } from './file-facts.ts';
import { importsAllNames } from './modules.ts';
import { endLineOf, lastName, nameUsedBy } from './syntax.ts';

const IDENTIFIER = /[\p{L}_$][\p{L}\p{N}_$]*/gu;

export const isShippedFile = (file: FileVersion, code: Codebase): boolean =>
  ['code', 'config'].includes(code.roleOf(file));

const testsInSources = onceForEach(
  ({ change }: Codebase) =>
    new Map(
      change.files.map(({ head, symbols }) => [
        head,
        symbols.filter(({ role, side }) => role === 'test' && side === 'head'),
      ]),
    ),
);

/** It is part of the product: in no test file, and in no test inside a source file. */
export function isShipped({ file, node: { line } }: Fact, code: Codebase): boolean {
  return (
    isShippedFile(file, code) &&
    !testsInSources(code)
      .get(file)
      ?.some(({ startLine, endLine }) => startLine <= line && line <= endLine)
  );
}

/** A sentence or a route's path names no code, but a template may. */
const mayNameCode = (text: string): boolean => !/^\/|\w \S/.test(text) || /\w\(|\{\{/.test(text);

/** Names that may be reached without a call that we can see: from strings, templates, settings and other languages. */
const namesInText = onceForEach((code: Codebase) => {
  const texts = code.files
    .filter((file) => isShippedFile(file, code))
    .flatMap((file) => {
      if (!file.facts) return withoutComments(file);
      const strings = allOfKind(file, 'literal').filter(({ place }) => place !== 'log' && place !== 'throw');
      return strings.map(({ node }) => String(node.value)).filter(mayNameCode);
    });
  return new Set(texts.flatMap((text) => text.match(IDENTIFIER) ?? []));
});

/** The fixed starts of names that are put together at run time, as `add_` in `add_{key}` and in `"add_" + key`. */
const builtNameStarts = onceForEach((code: Codebase) => {
  const strings = code.files.flatMap((file) => (isShippedFile(file, code) ? allOfKind(file, 'literal') : []));
  return [
    ...new Set(
      strings.flatMap(
        ({ node }) => /^[a-z_]{2,30}_(?=\{\}$|%s$|$)|^[a-z]{2,30}(?=\{\}$)/.exec(String(node.value))?.[0] ?? [],
      ),
    ),
  ];
});

export const isNamedInText = (name: string, code: Codebase): boolean =>
  namesInText(code).has(name) || builtNameStarts(code).some((start) => name.startsWith(start));

const aliases = onceForEach((code: Codebase) => {
  const found = new Map<string, Set<string>>();
  for (const { names } of code.files.flatMap((file) => indexOf(file).imports))
    for (const [name, alias] of names) found.set(name, (found.get(name) ?? new Set()).add(alias));
  return found;
});

/** What in the shipped code may mean this definition. Only a name that surely means another is left out. */
export function usersOf(definition: Definition, code: Codebase): Fact[] {
  const name = definedName(definition.node) ?? '';
  const meansOther = ({ node, file }: Fact) => {
    const dotted = nameUsedBy(node) ?? '';
    if (definition.owner || lastName(dotted) !== name || !importsAllNames(file.path)) return false;
    const meant = code.definitionsOf(dotted, file, node);
    return meant.length > 0 && !meant.some((each) => each.file === definition.file);
  };
  return [...new Set([name, ...(aliases(code).get(name) ?? [])])]
    .flatMap((each) => code.usesOf(each))
    .filter((use) => !use.dead && isShipped(use, code) && !meansOther(use));
}

const IMPORT_LINE = /^\s*(?:import|from|using|use|export\s*\{|\} from)\b|^\s*(?:type )?[\w$]+(?: as \w+)?,?\s*$/;

/** Those of these names that the shipped code has on a line where no fact shows them, as in a type argument. */
export function namedBeyondFacts(names: ReadonlySet<string>, code: Codebase): Set<string> {
  const found = new Set<string>();
  for (const file of code.files) {
    if (names.size === 0 || !file.facts || !isShippedFile(file, code)) continue;
    let shown: Set<string> | undefined;
    for (const [at, line] of withoutComments(file).entries()) {
      const held = line.match(IDENTIFIER)?.filter((name) => names.has(name)) ?? [];
      if (held.length === 0 || IMPORT_LINE.test(line)) continue;
      shown ??= new Set(factsOf(file).flatMap(({ node }) => placesOf(node, names)));
      for (const name of held) if (!shown.has(`${at + 1} ${name}`)) found.add(name);
    }
  }
  return found;
}

/** `line name`, for each of these names that a node declares, uses or quotes. */
function placesOf(node: Syntax, names: ReadonlySet<string>): string[] {
  const text = node.kind === 'literal' ? String(node.value) : (definedName(node) ?? nameUsedBy(node) ?? '');
  // A declaration's name stands after its decorators.
  const afterMarks = 'decorators' in node ? (node.decorators ?? []).map((mark) => endLineOf(mark) + 1) : [];
  const held = text.match(IDENTIFIER)?.filter((name) => names.has(name)) ?? [];
  return held.flatMap((name) => [node.line, ...afterMarks].map((line) => `${line} ${name}`));
}
