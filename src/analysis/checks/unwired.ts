import { addedFacts } from '../code/added-facts.ts';
import type { Codebase } from '../code/codebase.ts';
import { newUnits, unreachedUnits } from '../code/reach.ts';
import { unusedRegistries } from '../code/registries.ts';
import { isExit } from '../code/syntax.ts';
import { isInside, isMethod, isPrivate, type Unit } from '../code/units.ts';
import { unpassedParameters } from '../code/unused-parameters.ts';
import { isShipped, usersOf } from '../code/users.ts';
import { onceForEach } from '../once-for-each.ts';
import { asCode } from '../rules/result.ts';
import type { DeliveryCheck } from './check.ts';
import { flawAmong, flawAt, linesOfFact, type Suspect } from './suspects.ts';

/** Such a criterion is met by code that is there to be called. */
const ASKS_FOR_CODE =
  /\b(?:functions?|methods?|helpers?|class(?:es)? (?:that|for|to|with)|interfaces?|utilit(?:y|ies)|library|sdk|hooks?|components?|modules?|parameters?)\b/i;
/** More unused functions than this are a set of tools, and no forgotten call. */
const MAX_FORGOTTEN = 2;
const NAME_OF_CODE = /\w+(?=[`(])|\w*[a-z](?:_|[A-Z])\w*/g;

/** Its callers may be in changed files that were not read, or in other crates. */
function mayHaveUnseenUsers({ file }: Pick<Unit, 'file'>, { change }: Codebase): boolean {
  if (file.path.endsWith('.rs') && change.treePaths.some((path) => path.endsWith('src/lib.rs'))) return true;
  const unseen = [...change.unread.map(({ path }) => path), ...(change.excluded ?? []), ...change.ignored];
  return unseen.some((path) => path.endsWith(file.path.replace(/.*\./, '.')));
}

/** A class with fields alone is a type, and so is a signature. */
const hasCode = ({ node }: Unit): boolean =>
  node.kind === 'function'
    ? node.body !== undefined
    : node.body.some((member) => member.kind === 'function' && member.body);

function unreachedFlaw(unit: Unit, code: Codebase, mayBeForLater: boolean): Suspect['flaw'] {
  const { node, owner } = unit;
  const name = asCode(isMethod(unit) && owner ? `${owner.node.name}.${node.name}` : (node.name ?? ''));
  const verb = node.kind === 'class' ? 'use' : 'call';
  // A container may find a class by the interface that it implements.
  if (!isPrivate(unit) && (mayHaveUnseenUsers(unit, code) || (node.kind === 'class' && node.bases.length > 0)))
    return flawAt(unit, 'unwired', `${name} is new, and no code that was read ${verb}s it.`, 'manual');
  const tested = code.usesOf(node.name ?? '').some((use) => !isShipped(use, code));
  const who = tested ? `only tests ${verb} it` : `nothing ${verb}s or registers it`;
  return flawAt(unit, 'unwired', `${name} is new, and ${who}.`, mayBeForLater ? 'manual' : 'partial');
}

/** Each unit that starts a chain of unreached code, with all that only it reaches. */
function unreachedChains(code: Codebase): Suspect[] {
  const users = new Map(
    unreachedUnits(code).map((unit) => [unit, usersOf(unit, code).filter((use) => !isInside(use, unit))]),
  );
  const starts = [...users.keys()].filter(
    (unit) => users.get(unit)?.length === 0 && !(unit.owner && users.has(unit.owner)) && hasCode(unit),
  );
  // Work is often split so that one change brings the parts, and a later one uses them.
  const inUse = new Set([...newUnits(code)].filter((unit) => !unit.owner && !users.has(unit)).map(({ file }) => file));
  const added = new Set(code.change.files.filter(({ base }) => !base).map(({ head }) => head));
  const mayBeForLater = ({ file }: Unit) => starts.length > MAX_FORGOTTEN || (added.has(file) && !inUse.has(file));
  return starts.slice(0, 100).map((start) => {
    const chain = new Set([start]);
    for (const caller of chain)
      for (const [unit, uses] of users) if (uses.some((use) => isInside(use, caller))) chain.add(unit);
    return {
      name: start.node.name,
      flaw: unreachedFlaw(start, code, mayBeForLater(start)),
      lines: [...chain].map(linesOfFact),
    };
  });
}

function unmounted(code: Codebase): Suspect[] {
  return unusedRegistries(code).map(({ name, kind, at, holds }) => {
    // A framework may load every module of a folder.
    const status = kind === 'module' || mayHaveUnseenUsers(at, code) ? 'manual' : 'partial';
    const reason =
      kind === 'module'
        ? `${asCode(at.file.path)} registers its handlers when it is imported, and no code that was read imports it.`
        : `${asCode(name)} is new, and nothing uses it, so its handlers never run.`;
    return { name, flaw: flawAt(at, 'unwired', reason, status), lines: holds.map(linesOfFact) };
  });
}

function neverPassed(code: Codebase): Suspect[] {
  return unpassedParameters(code).map(({ fact, name }) => {
    const reason = `${asCode(fact.node.name ?? '')} has the new parameter ${asCode(name)}, and no caller that was read passes it.`;
    const reads = code.usesOf(name).filter((use) => isInside(use, fact));
    return { flaw: flawAt(fact, 'unwired', reason, 'manual'), lines: reads.map(linesOfFact) };
  });
}

function deadStatements(code: Codebase): Suspect[] {
  return addedFacts(code.change)
    .filter(
      (fact) =>
        fact.dead && !fact.parent?.dead && fact.place === 'statement' && !isExit(fact.node) && isShipped(fact, code),
    )
    .map((fact) => {
      const reason = `Line ${fact.node.line} can never run: it follows a return, or its condition is always false.`;
      return { flaw: flawAt(fact, 'unwired', reason), lines: [linesOfFact(fact)] };
    });
}

export const unwiredSuspects = onceForEach((code: Codebase) =>
  [unreachedChains, unmounted, neverPassed, deadStatements].flatMap((find) => find(code)),
);

/** The code is there, and nothing but tests reaches it. */
export const unwired: DeliveryCheck = {
  appliesTo: ['behaviour', 'prohibition'],
  inspect(located) {
    const { wording } = located.parsed;
    const { title, description } = located.ticket.ticket;
    const isAskedFor = (name: string) =>
      ASKS_FOR_CODE.test(wording) || `${title} ${description} ${wording}`.match(NAME_OF_CODE)?.includes(name);
    return flawAmong(
      unwiredSuspects(located.code).filter(({ name }) => !name || !isAskedFor(name)),
      located,
    );
  },
};
