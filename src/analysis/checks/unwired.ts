import { addedFacts } from '../code/added-facts.ts';
import type { Codebase } from '../code/codebase.ts';
import { isMethod, isPrivate, type Unit } from '../code/entry-points.ts';
import type { Fact } from '../code/file-facts.ts';
import { unreachedUnits, usersOf } from '../code/reach.ts';
import { asCode } from '../rules/result.ts';
import type { DeliveryCheck, FoundFlaw } from './check.ts';
import { flawAmong, linesOfFact, oncePerChange, type Suspect } from './suspects.ts';

/** Such a criterion is met by code that is there to be called. */
const ASKS_FOR_CODE =
  /\b(?:functions?|methods?|helpers?|class(?:es)? (?:that|for|to|with)|interfaces?|utilit(?:y|ies)|library|sdk|hooks?|components?|modules?)\b/i;

const isInside = (fact: Fact | null, unit: Unit): boolean =>
  fact !== null && (fact === unit || isInside(fact.owner, unit));

/** Its callers may be in files that were not read, or call it through an interface that it does not name. */
function isInDoubt(unit: Unit, { change }: Codebase): boolean {
  if (isPrivate(unit)) return false;
  const unseen = [...change.unread.map(({ path }) => path), ...(change.excluded ?? []), ...change.ignored];
  const extension = unit.file.path.replace(/.*\./, '.');
  return unseen.some((path) => path.endsWith(extension)) || (unit.node.kind === 'class' && unit.node.bases.length > 0);
}

/** Each unit that starts a chain of unreached code, with all that only it reaches. */
function chains(code: Codebase): (Suspect & { name: string })[] {
  const unreached = unreachedUnits(code);
  const users = new Map(unreached.map((unit) => [unit, usersOf(unit, code).filter((use) => !isInside(use, unit))]));
  const starts = unreached.filter((unit) => users.get(unit)?.length === 0 && !unreached.includes(unit.owner as Unit));
  // A class with fields alone is a type, and so is a signature.
  const acts = ({ node }: Unit) =>
    node.kind === 'function' ? node.body : node.body.some((each) => each.kind === 'function' && each.body);
  return starts.filter(acts).map((start) => {
    const chain = new Set([start]);
    for (const caller of chain)
      for (const [unit, uses] of users) if (uses.some((use) => isInside(use, caller))) chain.add(unit);
    const { name = '', line, kind } = start.node;
    const tested = code.usesOf(name).some(({ file }) => code.roleOf(file) === 'test');
    const doubt = isInDoubt(start, code);
    const verb = kind === 'class' ? 'use' : 'call';
    const who = doubt
      ? `no code that was read ${verb}s it`
      : tested
        ? `only tests ${verb} it`
        : `nothing ${verb}s or registers it`;
    const shown = isMethod(start) && start.owner ? `${start.owner.node.name}.${name}` : name;
    const reason = `${asCode(shown)} is new, and ${who}.`;
    const flaw: FoundFlaw = {
      kind: 'unwired',
      path: start.file.path,
      line,
      status: doubt ? 'manual' : 'partial',
      reason,
    };
    return { name, flaw, lines: [...chain].map(linesOfFact) };
  });
}

function deadStatements(code: Codebase): (Suspect & { name?: never })[] {
  const dead = addedFacts(code.change).filter(
    ({ dead, parent, place, node, file }) =>
      dead &&
      !parent?.dead &&
      place === 'statement' &&
      node.kind !== 'jump' &&
      node.kind !== 'return' &&
      code.roleOf(file) === 'code',
  );
  return dead.map((fact) => {
    const { line } = fact.node;
    const reason = `Line ${line} can never run: it follows a return, or its condition is always false.`;
    return {
      flaw: { kind: 'unwired', path: fact.file.path, line, status: 'partial', reason },
      lines: [linesOfFact(fact)],
    };
  });
}

export const unwiredSuspects = oncePerChange((code) => [...chains(code), ...deadStatements(code)]);

/** The code is there, and nothing but tests reaches it. */
export const unwired: DeliveryCheck = {
  appliesTo: ['behaviour', 'prohibition'],
  inspect(located) {
    const { wording } = located.parsed;
    const { title, description } = located.ticket.ticket;
    const words = new Set(`${title} ${description} ${wording}`.match(/\w+(?=[`(])|\w*[a-z](?:_|[A-Z])\w*/g));
    const isAskedFor = (name: string) => words.has(name) || ASKS_FOR_CODE.test(wording);
    return flawAmong(
      unwiredSuspects(located.code).filter(({ name }) => !name || !isAskedFor(name)),
      located,
    );
  },
};
