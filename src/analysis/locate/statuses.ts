import { STATUS_CODES } from 'node:http';
import type { Syntax } from '../../domain/syntax-facts.ts';
import type { Codebase } from '../code/codebase.ts';
import type { Fact } from '../code/file-facts.ts';
import { allNodes, lastName, nameUsedBy } from '../code/syntax.ts';
import type { Statement } from './statements.ts';

const letters = (text: string): string => text.toLowerCase().replace(/[^a-z]/g, '');

const BY_NAME = new Map([
  ...Object.entries(STATUS_CODES).map(([status, name = '']) => [letters(name), Number(status)] as const),
  ['unprocessable', 422],
  ['unprocessablecontent', 422],
]);
const AFFIXES = /^(?:http|status|sc|err)+|(?:exception|error|result|response)$/g;

/** As in `HttpStatus.CONFLICT`, `http.StatusGone` and `NotFoundException`. A plain `ok` or `found` is no status. */
function statusNamed(node: Syntax): number | undefined {
  const name = nameUsedBy(node) ?? '';
  const status = BY_NAME.get(letters(lastName(name)).replace(AFFIXES, ''));
  return status && (/status|http/i.test(name) || (status >= 400 && /^[A-Z]/.test(lastName(name)))) ? status : undefined;
}

function statusOf({ node, file }: Pick<Fact, 'node' | 'file'>, code: Codebase, hops = 0): number | undefined {
  const value = code.valueOf(node, file);
  if (typeof value === 'number') return value >= 200 && STATUS_CODES[value] ? value : undefined;
  const name = nameUsedBy(node);
  const [defined] = name && hops < 3 && /^[A-Z]/.test(lastName(name)) ? code.definitionsOf(name, file, node) : [];
  if (!defined || defined.node.kind === 'function') return statusNamed(node);
  // An error class holds its status or inherits it, and an error value is made with it.
  const bases = defined.node.kind === 'class' ? defined.node.bases : [];
  const parts = [...allNodes([defined.node]), ...bases.map((base): Syntax => ({ kind: 'name', name: base, line: 1 }))];
  const held = parts
    .filter((part) => nameUsedBy(part) !== lastName(name ?? ''))
    .flatMap((part) => statusOf({ node: part, file: defined.file }, code, hops + 1) ?? []);
  return statusNamed(node) ?? (bases.length > 0 || new Set(held).size === 1 ? held[0] : undefined);
}

/** The HTTP statuses that a statement gives: as numbers, by name, or through the class of an error. */
export function statusesIn({ facts }: Statement, code: Codebase): number[] {
  const given = facts.filter(({ place, node }) => place !== 'target' && node.kind !== 'type');
  const written = given.filter(({ node }) => node.kind !== 'call').flatMap((fact) => statusOf(fact, code) ?? []);
  return written.length > 0 ? written : given.flatMap((fact) => statusOf(fact, code) ?? []);
}
