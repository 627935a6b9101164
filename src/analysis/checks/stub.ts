import type { Callable } from '../../domain/syntax-facts.ts';
import { addedFacts, changedFunctions } from '../code/added-facts.ts';
import { type IdleBody, workOf } from '../code/bodies.ts';
import type { Codebase } from '../code/codebase.ts';
import { commentsBetween } from '../code/comments-between.ts';
import { isThrownAway, onlyComputes } from '../code/effects.ts';
import { type Fact, ofKind } from '../code/file-facts.ts';
import { stubOf } from '../code/stubs.ts';
import { lastName } from '../code/syntax.ts';
import { mayOverride } from '../code/units.ts';
import { isShipped, usersOf } from '../code/users.ts';
import { onceForEach } from '../once-for-each.ts';
import { asCode } from '../rules/result.ts';
import type { DeliveryCheck } from './check.ts';
import { flawAmong, flawAt, type Lines, linesOfFact, type Suspect } from './suspects.ts';

const TO_DO = /^\W*(?:TODO|FIXME)\b/;

function describe({ node, file }: Fact<Callable>, idle: IdleBody): string {
  const name = node.name ? asCode(node.name) : `The function on line ${node.line}`;
  if (idle === 'empty') return `${name} has an empty body.`;
  if (idle === 'logs') return `${name} only writes to the log.`;
  if (idle === 'unimplemented') return `${name} only says that it is not implemented.`;
  const line = file.lines[(workOf(node).at(-1) ?? node).line - 1] ?? '';
  const value = /(?:\breturn|=>)\s+([\w.-]+(?:\(\))?|\[\]|\{\})\s*(?:;|$|\/\/|#)/.exec(line)?.[1];
  return `${name} always returns ${value ? asCode(value) : 'the same value'}.`;
}

/** The statement that a use stands in, since its words say what the call is for. */
function statementAround(use: Fact): Lines {
  let statement = use;
  while (statement.place !== 'statement' && statement.parent && statement.parent.node.kind !== 'list')
    statement = statement.parent;
  const lines = linesOfFact(statement);
  return lines.end - lines.start > 5 ? linesOfFact(use) : lines;
}

function idleFunctions(code: Codebase): Suspect[] {
  return changedFunctions(code.change).flatMap((fact) => {
    const found = stubOf(fact, code);
    if (!found) return [];
    // A job's method is run by way of its class.
    const named = mayOverride(fact) && fact.owner ? [fact, fact.owner] : [fact];
    const users =
      fact.node.name && fact.parent?.node.kind !== 'pair' ? named.flatMap((each) => usersOf(each, code)) : [fact];
    return {
      flaw: flawAt(fact, 'stub', describe(fact, found.idle), found.sure ? 'partial' : 'manual'),
      lines: [linesOfFact(fact)],
      dependents: users.map(statementAround),
    };
  });
}

function droppedResults(code: Codebase): Suspect[] {
  return ofKind(addedFacts(code.change), 'call')
    .filter(
      (fact) =>
        fact.owner && isShipped(fact, code) && isThrownAway(fact, code) && onlyComputes(fact.node, fact.file, code),
    )
    .map((fact) => {
      const only = code.functionsMeantBy(fact.node, fact.file).filter((meant) => usersOf(meant, code).length === 1);
      const reason = `The result of ${asCode(lastName(fact.node.callee))} is thrown away, so the call does nothing.`;
      return {
        flaw: flawAt(fact, 'stub', reason),
        lines: [fact, ...only].map(linesOfFact),
        dependents: [linesOfFact(fact)],
      };
    });
}

/** A note may as well be about later work, so it is only ever a doubt. */
function notesOfWorkLeft({ change }: Codebase): Suspect[] {
  return change.files.flatMap(({ head: file, role, symbols }) => {
    if (!file?.facts || role !== 'code') return [];
    const added = new Set(symbols.flatMap((symbol) => symbol.added));
    const notes = commentsBetween(file, 1, file.lines.length).filter(
      ({ line, text }) => added.has(line) && TO_DO.test(text),
    );
    return notes.map(({ line }) => {
      const reason = `A comment on line ${line} of ${asCode(file.path)} leaves something about it to be done.`;
      return {
        flaw: { kind: 'stub', path: file.path, line, status: 'manual', reason },
        lines: [],
        dependents: [{ file, start: line, end: line }],
      };
    });
  });
}

export const stubSuspects = onceForEach((code: Codebase) => [
  ...idleFunctions(code),
  ...droppedResults(code),
  ...notesOfWorkLeft(code),
]);

/** The function is there, and does nothing: it is empty, always gives the same answer, or its answer is dropped. */
export const stub: DeliveryCheck = {
  appliesTo: ['behaviour', 'prohibition'],
  inspect: (located) => flawAmong(stubSuspects(located.code), located),
};
