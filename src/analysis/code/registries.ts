import { posix } from 'node:path';
import type { FileVersion } from '../../domain/change.ts';
import type { Assign } from '../../domain/syntax-facts.ts';
import { onceForEach } from '../once-for-each.ts';
import { isAddedLine, symbolsBefore } from './added-facts.ts';
import type { Codebase } from './codebase.ts';
import { declaredIn, definedName, indexOf } from './definitions.ts';
import { isExportedFrom, isRunByItsPath } from './entry-points.ts';
import { allOfKind, type Fact, ofKind } from './file-facts.ts';
import { importsAllNames } from './modules.ts';
import { allNodes, nameUsedBy } from './syntax.ts';
import { isNamedInText, isShippedFile, usersOf } from './users.ts';

/** Handlers that are gathered in one place, which must itself be hooked up: a router, a table of routes, a module. */
export interface Registry {
  name: string;
  kind: 'variable' | 'module';
  at: Fact;
  /** The statements and functions that it holds. */
  holds: Fact[];
}

const ROUTER = /(?:Router|Blueprint|Namespace|Hono|Typer)$/;
const REGISTERS =
  /(?:^|\.)(?:route|get|post|put|patch|delete|on|subscribe|listens_for|receiver|command|job|every|daily|schedule\w*|register\w*)$/;
const READ_BY_NAME = /^(?:app|application|api|urlpatterns|config|metadata|handlers?|meta|default)$/;

const topOf = (fact: Fact): Fact => (fact.parent ? topOf(fact.parent) : fact);

/** With the functions of the same file that these statements name. */
function withHandlers(statements: Fact[], file: FileVersion): Fact[] {
  const named = allNodes(statements.map(({ node }) => node)).flatMap((node) =>
    declaredIn(file, nameUsedBy(node) ?? '', null),
  );
  return [...new Set([...statements, ...ofKind(named, 'function')])];
}

function unusedVariable(fact: Fact<Assign>, code: Codebase): Registry[] {
  const { node, file } = fact;
  const { value } = node;
  const name = definedName(node) ?? '';
  const isRouter = value?.kind === 'call' && ROUTER.test(value.callee);
  const isTable =
    value?.kind === 'list' &&
    allNodes([value]).some(
      (part) => part.kind === 'function' || (part.kind === 'name' && code.functionsMeantBy(part, file).length > 0),
    );
  if (!(isRouter || isTable) || nameUsedBy(node.target) !== name || READ_BY_NAME.test(name)) return [];
  const users = usersOf(fact, code);
  const fills = (use: Fact) =>
    isRouter && use.file === file && use.node.kind === 'call' && use.node.callee.startsWith(`${name}.`);
  if (!users.every(fills) || isNamedInText(name, code) || isExportedFrom(file, name, code)) return [];
  return [{ name, kind: 'variable', at: fact, holds: withHandlers([fact, ...users.map(topOf)], file) }];
}

const importedPaths = onceForEach((code: Codebase) => {
  const importers = code.files.filter((file) => isShippedFile(file, code));
  const paths = importers.flatMap((file) =>
    indexOf(file).imports.flatMap(({ from, names }) =>
      [from, ...names.map(([name]) => (from.endsWith('.') ? from + name : `${from}.${name}`))].flatMap((module) =>
        code.modules.resolve(module, file.path),
      ),
    ),
  );
  return new Set(paths);
});

function unimportedModule(file: FileVersion, code: Codebase): Registry[] {
  const { name } = posix.parse(file.path);
  const registering = allOfKind(file, 'call').filter(
    ({ node, place, parent, owner }) =>
      REGISTERS.test(node.callee) && node.args.length > 0 && (place === 'decorator' ? !owner?.owner : !parent),
  );
  const [first] = registering;
  const runsItself = code.usesOf('__name__').some((use) => use.file === file && use.place === 'condition');
  if (!first || runsItself || importedPaths(code).has(file.path) || isNamedInText(name, code)) return [];
  return [{ name, kind: 'module', at: first, holds: withHandlers(registering.map(topOf), file) }];
}

/** The new ones that nothing mounts or imports. Only in scripts and Python is code dead until it is imported. */
export function unusedRegistries(code: Codebase): Registry[] {
  return code.change.files.flatMap((file) => {
    const { head, base, role } = file;
    if (!head || role !== 'code' || !importsAllNames(head.path) || isRunByItsPath(head.path)) return [];
    const before = symbolsBefore(base);
    const variables = allOfKind(head, 'assign')
      .filter(({ parent, node }) => !parent && isAddedLine(file, node.line) && !before.has(definedName(node) ?? ''))
      .flatMap((fact) => unusedVariable(fact, code));
    return variables.length > 0 || base ? variables : unimportedModule(head, code);
  });
}
