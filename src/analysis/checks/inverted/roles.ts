import type { Syntax } from '../../../domain/syntax-facts.ts';
import type { Codebase } from '../../code/codebase.ts';
import type { Fact } from '../../code/file-facts.ts';
import { allNodes, lastName, partsOf } from '../../code/syntax.ts';
import { queryOf } from '../../criterion/query.ts';
import { wordsIn } from '../../locate/node-text.ts';
import { hasTerm, highest, isAbout, overlapOf } from '../../locate/overlap.ts';
import type { Statement } from '../../locate/statements.ts';
import { asCode, listed } from '../../rules/result.ts';
import { singleTermsOf } from '../../text/terms.ts';
import type { Answer, LocatedCriterion } from '../check.ts';
import { placeOfStatement } from '../flaw-at.ts';

const PARTY = String.raw`((?:[\w-]+ ){0,2}?[\w-]+)`;
const ARTICLE = '(?:(?:the|an?) )?';
const ONLY = [
  new RegExp(String.raw`\bonly ${ARTICLE}${PARTY} (?:can|may|is (?:allowed|able)|are (?:allowed|able))\b`, 'i'),
  new RegExp(String.raw`(?:^|[:;,] |\bfor )${PARTY} only(?=[,.;]|$)`, 'i'),
  new RegExp(String.raw`^${ARTICLE}${PARTY} (?:can|may)\b.*\b(?:any|every|no)(?:one|body) else\b`, 'i'),
];
const MAY = new RegExp(`^${ARTICLE}${PARTY} (?:can|may) (?!not)`, 'i');
const GRANTS = /role|allow|permi|authori[sz]|secured|access|require|restrict/i;
const ROUTE = /(?:^| )\/[\w:{<]/;
const NO_ROLE = /^(?:GET|POST|PUT|PATCH|DELETE|public)$|[ /.]/;

/** Strings and the members of an enum, through constants. `hasAnyRole('A', 'B')` and `"A,B"` hold two. */
function rolesIn(node: Syntax, { file }: Pick<Fact, 'file'>, code: Codebase, hops = 0): string[] {
  if (node.kind === 'literal') {
    const text = typeof node.value === 'string' ? node.value : '';
    return (text.match(/(?<=\(.*')\w+(?=')/g) ?? text.split(/, ?/)).filter((role) => role && !NO_ROLE.test(role));
  }
  const defined = hops < 3 ? code.expressionOf(node, file) : null;
  if (defined) return rolesIn(defined.node, defined, code, hops + 1);
  if (node.kind === 'name')
    return /role/i.test(node.name) && /^[A-Z]/.test(lastName(node.name)) ? [lastName(node.name)] : [];
  return node.kind === 'function' ? [] : partsOf(node).flatMap((part) => rolesIn(part, { file }, code, hops));
}

/** The roles that a statement admits: those under a name such as `allow`, or else those beside a route's path. */
function rolesOf({ facts }: Statement, code: Codebase): string[] {
  const label = (node: Syntax) => (node.kind === 'pair' ? node.key : node.kind === 'call' ? lastName(node.callee) : '');
  const isRoute = ({ node }: Fact) =>
    partsOf(node).some((part) => part.kind === 'literal' && ROUTE.test(String(part.value)));
  const grant =
    facts.find(({ node }) => GRANTS.test(label(node))) ??
    facts.find((fact) => fact.node.kind === 'call' && isRoute(fact));
  return grant ? [...new Set(rolesIn(grant.node, grant, code))] : [];
}

/** The only route of the change, or else the one that has most of the words for what the party may do. */
function grantFor({ added, code, ticket, index }: LocatedCriterion, action: string) {
  const query = queryOf(action).filter(({ term }) => !ticket.title.some((each) => each.term === term));
  const grants = added.acting
    .map((statement) => ({ statement, roles: rolesOf(statement, code) }))
    .filter(({ roles }) => roles.length > 0);
  const related = grants.filter(({ statement }) => grants.length === 1 || isAbout(statement, query));
  return highest(related, ({ statement }) => overlapOf(statement, query, index));
}

/** "Only managers" against a route that admits several roles, and "the desk can" against one that leaves the desk out. */
export function compareRoles(located: LocatedCriterion): Answer {
  const { parsed, code } = located;
  const only = ONLY.map((pattern) => pattern.exec(parsed.wording)).find(Boolean);
  const said = only ?? MAY.exec(parsed.wording);
  const party = said?.[1];
  const clause = party && parsed.clauses.find(({ text }) => text.includes(party));
  const grant = clause && !/\b(?:and|or)\b/.test(party) && grantFor(located, clause.text.replace(party, ''));
  if (!grant) return null;
  const { statement, roles } = grant;
  const words = queryOf(party).filter(({ type }) => type !== 'pair');
  const isParty = (role: string) => words.some((each) => hasTerm(singleTermsOf(role), each));
  const doubt = (reason: string): Answer => ({
    kind: 'inverted',
    ...placeOfStatement(statement),
    status: 'manual',
    reason,
  });
  const admits = `${asCode(statement.path)} admits ${listed(roles.map(asCode))}`;
  // An administrator may usually do all that others may.
  const others = roles.filter((role) => !isParty(role) && !/admin|owner|root|super_?user/i.test(role));
  if (only && others.length > (others.length === roles.length ? 1 : 0))
    return doubt(`${admits}, but the criterion allows only “${party}”.`);
  if (roles.some(isParty)) return 'agrees';
  const siblings = statement.facts[0]?.file.facts?.flatMap((node) => allNodes([node])) ?? [];
  const left = siblings
    .filter((node) => node.kind === 'list' && node.items.some((item) => roles.includes(lastName(wordsIn(item)))))
    .flatMap((node) => rolesIn(node, statement.facts[0] as Fact, code))
    .find(isParty);
  return left ? doubt(`${admits}, but not ${asCode(left)}, which the criterion names.`) : null;
}
