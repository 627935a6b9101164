import type { Callable } from '../../domain/syntax-facts.ts';
import { type IdleBody, idleBodyOf, ignoredParameters, workOf } from './bodies.ts';
import type { Codebase } from './codebase.ts';
import { commentsBetween } from './comments-between.ts';
import type { Fact } from './file-facts.ts';
import { newUnits } from './reach.ts';
import { allNodes, nameUsedBy } from './syntax.ts';
import { classOf, decoratorNames, isMethod, mayOverride, modifiersOf, namesakesOf } from './units.ts';
import { usersOf } from './users.ts';

const LEFT_UNDONE = /\b(?:TODO|FIXME|XXX|[sS]tub(?:bed)?|[pP]laceholder|[fF]or now)\b|[nN]ot (?:yet )?implemented/;
const IDLE_BY_NAME = /no_?op|^_*(?:init|constructor|initialize)_*$/i;
const IDLE_CLASS =
  /(?:^|[a-z](?=[A-Z]))(?:[nN]o[oO]?p|[nN]ull|[dD]ummy|[fF]ake|[mM]ock|[dD]efault|[bB]ase|[aA]bstract|Protocol)(?![a-z])/;
const IDLE_BY_DESIGN =
  /\bno-?op\b|nothing to|do(?:es)? nothing|intentional|on purpose|deliberate|deprecated|compatib|not needed|no longer/i;
const SHOWS_TEXT =
  /log(?!in|out)|print|show|display|report|warn|debug|trace|info(?!rm)|error|usage|help|render|^main$|dump/i;
const QUESTION = /^_*(?:is|has|can|should|may|needs)[A-Z_]|\?$/;

/** A job or a handler has no other reason to exist than this method. */
const isWorkOfNewClass = ({ node, owner }: Fact<Callable>, code: Codebase): boolean =>
  owner?.node.kind === 'class' &&
  newUnits(code).has(owner) &&
  /^(?:run|execute|perform|handle)(?:Async)?$/i.test(node.name ?? '');

/** Others of its name do the work, or may: it is a default for subclasses, or one case among several. */
function isOneOfSeveral(fact: Fact<Callable>, code: Codebase): boolean {
  const { name, receiver } = fact.node;
  const [namesakes, owner] = [namesakesOf(fact, code), classOf(fact)?.name];
  // A namesake that calls it is a layer above it, as a controller is above a service.
  const isAlternative = (other: Fact<Callable>) =>
    other.node.body &&
    isMethod(other) === isMethod(fact) &&
    other.node.parameters.length === fact.node.parameters.length &&
    !code.usesOf(name ?? '').some((use) => use.owner === other);
  const isForSubclasses =
    classOf(fact)?.bases.some((base) => /(?:Protocol|ABC|ABCMeta)$/.test(base)) ||
    modifiersOf(fact).some((word) => ['virtual', 'protected', 'default'].includes(word)) ||
    decoratorNames(fact.node).some((mark) => /abstract|overload|group|callback/i.test(mark));
  if (isForSubclasses || name === owner || IDLE_BY_NAME.test(name ?? '') || IDLE_CLASS.test(owner ?? receiver ?? ''))
    return true;
  if (mayOverride(fact) && isWorkOfNewClass(fact, code)) return false;
  // The only implementation of a method that an interface has just gained is not one of several.
  return namesakes.some(isAlternative) || (mayOverride(fact) && !namesakes.some((other) => newUnits(code).has(other)));
}

/** A constant is a fair answer unless the function is asked a question, or is given something that it ignores. */
function shouldDecide({ node }: Fact<Callable>, users: Fact[]): boolean {
  const values = allNodes(workOf(node)).flatMap((part) => (part.kind === 'literal' ? [part.value] : []));
  if (values.some((value) => typeof value === 'string' && value !== '')) return false;
  const isAsked = QUESTION.test(node.name ?? '') || users.some(({ place }) => place === 'condition');
  return ignoredParameters(node).length > 0 || (isAsked && typeof values[0] === 'boolean');
}

const isUnused = (fact: Fact<Callable>, code: Codebase): boolean =>
  usersOf(fact, code).length === 0 && !fact.node.decorators && !mayOverride(fact);

function seemsUnfinished(fact: Fact<Callable>, idle: IdleBody, code: Codebase): boolean {
  const { node, parent, owner } = fact;
  if (!node.name || parent?.node.kind === 'pair' || isOneOfSeveral(fact, code)) return false;
  if (idle === 'unimplemented') return true;
  const users = usersOf(fact, code);
  if (isUnused(fact, code) && !newUnits(code).has(fact)) return false;
  if (idle === 'fixed') return shouldDecide(fact, users);
  if (idle === 'empty') return owner?.node.kind !== 'function';
  // What a command prints is its result.
  const prints = allNodes(workOf(node)).some((part) => /print|console|echo|puts/i.test(nameUsedBy(part) ?? ''));
  return newUnits(code).has(fact) && !prints && !SHOWS_TEXT.test(node.name);
}

/** How a function that is meant to do more does nothing. Many functions rightly do nothing, and for them it is null. */
export function stubOf(fact: Fact<Callable>, code: Codebase): { idle: IdleBody; sure: boolean } | null {
  const { node, file } = fact;
  const idle = idleBodyOf(node);
  if (!idle) return null;
  const comments = commentsBetween(file, node.line, node.endLine).map(({ text }) => text);
  const admitted = comments.some((line) => LEFT_UNDONE.test(line)) || (idle === 'unimplemented' && !isMethod(fact));
  if (admitted) return { idle, sure: true };
  if (comments.some((line) => IDLE_BY_DESIGN.test(line)) || !seemsUnfinished(fact, idle, code)) return null;
  // What nothing here calls may be a library's function, or a hook that a framework wants to exist.
  return { idle, sure: idle === 'unimplemented' || !isUnused(fact, code) };
}
