import type { Callable, Parameter, Syntax } from '../../domain/syntax-facts.ts';
import { changedFunctions, symbolsBefore } from './added-facts.ts';
import { isConstant } from './bodies.ts';
import type { Codebase } from './codebase.ts';
import { isPackageExport } from './entry-points.ts';
import type { Fact } from './file-facts.ts';
import { usersOf } from './users.ts';

/** A spread may hold any argument. */
function mayPass(call: Syntax, { name }: Parameter, place: number): boolean {
  if (call.kind !== 'call') return true;
  const positional = call.args.filter(({ kind }) => kind !== 'pair');
  return (
    positional.length > place ||
    call.args.some((arg) => arg.kind === 'other' || (arg.kind === 'pair' && arg.key === name))
  );
}

/** The optional parameters that a change adds to an existing function, and that none of its callers passes. */
export function unpassedParameters(code: Codebase): { fact: Fact<Callable>; name: string }[] {
  const bases = new Map(code.change.files.map(({ head, base }) => [head, base]));
  return changedFunctions(code.change).flatMap((fact) => {
    const given = fact.node.parameters.filter(({ name }) => !/^(?:self|cls)$/.test(name));
    const optional = given.filter(({ name, value }) => value && isConstant(value) && /^\w+$/.test(name));
    const signature =
      optional.length > 0 && symbolsBefore(bases.get(fact.file) ?? null).get(fact.node.name ?? '')?.detail;
    // A long signature is cut short.
    if (!signature || signature.endsWith('…')) return [];
    const added = optional.filter(({ name }) => !signature.match(/\w+/g)?.includes(name));
    if (added.length === 0 || fact.node.decorators || isPackageExport(fact, code)) return [];
    const users = usersOf(fact, code);
    return added
      .filter(
        (parameter) =>
          users.length > 0 && !users.some(({ node }) => mayPass(node, parameter, given.indexOf(parameter))),
      )
      .map(({ name }) => ({ fact, name }));
  });
}
