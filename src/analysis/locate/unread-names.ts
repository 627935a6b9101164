import type { Codebase } from '../code/codebase.ts';
import { definedName } from '../code/definitions.ts';
import type { Fact } from '../code/file-facts.ts';
import { allNodes, nameUsedBy } from '../code/syntax.ts';

const MAX_HOPS = 3;

/** The fact is the default of a parameter that its function never reads. */
export function isIdleDefault({ node, parent }: Fact): boolean {
  if (parent?.node.kind !== 'function') return false;
  const { parameters, body = [] } = parent.node;
  const name = parameters.find(({ value }) => value === node)?.name;
  return name !== undefined && !allNodes(body).some((each) => nameUsedBy(each)?.split('.')[0] === name);
}

function assignmentAround(fact: Fact): Fact | null {
  if (fact.node.kind === 'assign') return fact;
  return fact.parent && (fact.place === 'value' || fact.place === 'argument') ? assignmentAround(fact.parent) : null;
}

/** A framework or a template may read other names without naming them in code. Go has no convention for constants. */
function isConstantName(name: string, { file, owner }: Fact): boolean {
  return /^_?[A-Z][A-Z\d_]+$/.test(name) || (file.path.endsWith('.go') && !owner && name !== '_');
}

function isNew(name: string, { file }: Fact, { change }: Codebase): boolean {
  const base = change.files.find(({ head }) => head === file)?.base;
  return !base?.lines.some((line) => line.includes(name));
}

/** The name of the new constant that this code sets, if nothing reads it but tests and log lines. */
export function unreadName(fact: Fact, code: Codebase, hops = 0): string | null {
  const assignment = assignmentAround(fact);
  const name = assignment && definedName(assignment.node);
  if (!name || !isConstantName(name, assignment) || hops > MAX_HOPS || !isNew(name, fact, code)) return null;
  const isRead = (use: Fact): boolean =>
    code.roleOf(use.file) !== 'test' && use.place !== 'log' && !isIdleDefault(use) && !unreadName(use, code, hops + 1);
  if (code.usesOf(name).some(isRead)) return null;
  const unparsed = code.files.filter((file) => !file.facts && code.roleOf(file) === 'code');
  return unparsed.some(({ lines }) => lines.some((line) => line.includes(name))) ? null : name;
}
