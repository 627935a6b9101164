import type { Callable } from '../../domain/syntax-facts.ts';
import { addedFacts, changedFunctions } from '../code/added-facts.ts';
import { type IdleBody, idleBodyOf, ignoredParameters, workOf } from '../code/bodies.ts';
import type { Codebase } from '../code/codebase.ts';
import { indexOf } from '../code/definitions.ts';
import { onlyComputes } from '../code/effects.ts';
import { classOf, marksOf, mayOverride } from '../code/entry-points.ts';
import { type Fact, ofKind } from '../code/file-facts.ts';
import { usersOf } from '../code/reach.ts';
import { allNodes, lastName } from '../code/syntax.ts';
import { asCode } from '../rules/result.ts';
import type { DeliveryCheck, FoundFlaw } from './check.ts';
import { flawAmong, type Lines, linesOfFact, oncePerChange, type Suspect, textOf } from './suspects.ts';

const LEFT_UNDONE =
  /(?:\/\/|#|\/?\*|""").*(?:\b(?:TODO|FIXME|XXX)\b|\b(?:[sS]tub(?:bed)?|[pP]laceholder|[fF]or now)\b|[nN]ot (?:yet )?implemented)/;
const IDLE_BY_DESIGN =
  /no_?op|null|dummy|fake|mock|default|base|abstract|protocol|^_*(?:init|constructor|initialize)_*$/i;
const SHOWS_TEXT =
  /log|print|show|display|report|warn|debug|trace|info|error|usage|help|render|write|emit|banner|main|dump|summar/i;

/** Others of its name do the work, or may: it is an interface's default, or one case among several. */
function isOneOfSeveral(fact: Fact<Callable>, code: Codebase): boolean {
  const { name = '' } = fact.node;
  const namesakes = ofKind(code.definitionsNamed(name), 'function').filter(
    (other) => other !== fact && other.node.body && code.roleOf(other.file) !== 'test',
  );
  const owner = classOf(fact);
  const inherited = fact.node.modifiers?.some(
    (word) => word === 'virtual' || word === 'protected' || word === 'default',
  );
  if (
    namesakes.length > 0 ||
    inherited ||
    marksOf(fact.node).some((mark) => /abstract|overload|group|callback/i.test(mark))
  )
    return true;
  return (
    mayOverride(fact) ||
    [name, owner?.name, fact.node.receiver].some((each) => each && IDLE_BY_DESIGN.test(each)) ||
    name === owner?.name
  );
}

function hadWorkBefore({ node, file }: Fact<Callable>, code: Codebase): boolean {
  const base = code.change.files.find(({ head }) => head === file)?.base;
  return (base ? (indexOf(base).definitions.get(node.name ?? '') ?? []) : []).some(
    (old) => old.node.kind === 'function',
  );
}

/** Many functions rightly do nothing. This says whether one seems meant to do more. */
function seemsUnfinished(fact: Fact<Callable>, idle: IdleBody, code: Codebase): boolean {
  const { node } = fact;
  if (!node.name || fact.parent?.node.kind === 'pair' || isOneOfSeveral(fact, code)) return false;
  if (idle === 'unimplemented') return true;
  const users = usersOf(fact, code);
  if (idle === 'logs')
    return (
      !SHOWS_TEXT.test(node.name) &&
      users.length > 0 &&
      !hadWorkBefore(fact, code) &&
      !/\b(?:print|console\.log|echo|Print|Console)/.test(textOf([linesOfFact(fact)]))
    );
  if (idle === 'empty') return users.length > 0 && fact.owner?.node.kind !== 'function';
  const words = allNodes(workOf(node)).some(
    (each) => each.kind === 'literal' && typeof each.value === 'string' && each.value !== '',
  );
  const asked = users.some(({ place, node }) => place === 'condition' && node.kind === 'call');
  return (
    !words &&
    users.length > 0 &&
    (ignoredParameters(node).length > 0 ||
      (asked && /\b(?:true|false)\b/i.test(textOf(workOf(node).map((each) => linesOfFact({ ...fact, node: each }))))))
  );
}

function describe(fact: Fact<Callable>, idle: IdleBody): string {
  const name = fact.node.name ? asCode(fact.node.name) : `The function on line ${fact.node.line}`;
  if (idle === 'empty') return `${name} has an empty body.`;
  if (idle === 'logs') return `${name} only writes to the log.`;
  if (idle === 'unimplemented') return `${name} only says that it is not implemented.`;
  const { line } = workOf(fact.node).at(-1) ?? fact.node;
  const value =
    fact.file.lines[line - 1]
      ?.replace(/^.*?(?:\breturn\b|=>)|\s(?:\/\/|#).*/g, '')
      .trim()
      .replace(/;$/, '') ?? '';
  return `${name} always returns ${/^[^{[(]+$|[}\])]$/.test(value) ? asCode(value) : 'the same value'}.`;
}

/** The statement that a use stands in, since its words say what the call is for. */
function statementAround(use: Fact): Lines {
  let statement = use;
  while (statement.place !== 'statement' && statement.parent && statement.parent.node.kind !== 'list')
    statement = statement.parent;
  const lines = linesOfFact(statement);
  return lines.end - lines.start > 5 ? linesOfFact(use) : lines;
}

const flawAt = ({ file, node }: Fact, reason: string): FoundFlaw => ({
  kind: 'stub',
  path: file.path,
  line: node.line,
  status: 'partial',
  reason,
});

function idleFunctions(code: Codebase): Suspect[] {
  return changedFunctions(code.change).flatMap((fact) => {
    const idle = idleBodyOf(fact.node);
    if (!idle) return [];
    const lines = [linesOfFact(fact)];
    const admitted =
      LEFT_UNDONE.test(textOf(lines)) || (idle === 'unimplemented' && !classOf(fact) && !fact.node.receiver);
    if (!admitted && !seemsUnfinished(fact, idle, code)) return [];
    const users = fact.node.name && fact.parent?.node.kind !== 'pair' ? usersOf(fact, code) : [fact];
    return { flaw: flawAt(fact, describe(fact, idle)), lines, dependents: users.map(statementAround) };
  });
}

function droppedResults(code: Codebase): Suspect[] {
  const calls = ofKind(addedFacts(code.change), 'call').filter(
    ({ place, file, owner }) => place === 'statement' && owner && code.roleOf(file) === 'code',
  );
  return calls
    .filter(({ node, file }) => onlyComputes(node, file, code))
    .map((fact) => {
      const only = code.functionsMeantBy(fact.node, fact.file).filter((meant) => usersOf(meant, code).length === 1);
      const reason = `The result of ${asCode(lastName(fact.node.callee))} is thrown away, so the call does nothing.`;
      return { flaw: flawAt(fact, reason), lines: [fact, ...only].map(linesOfFact), dependents: [linesOfFact(fact)] };
    });
}

export const stubSuspects = oncePerChange((code) => [...idleFunctions(code), ...droppedResults(code)]);

/** The function is there, and does nothing: it is empty, always gives the same answer, or its answer is dropped. */
export const stub: DeliveryCheck = {
  appliesTo: ['behaviour', 'prohibition'],
  inspect: (located) => flawAmong(stubSuspects(located.code), located),
};
