import type { FileVersion } from '../../domain/change.ts';
import type { Call, Syntax } from '../../domain/syntax-facts.ts';
import type { Codebase } from './codebase.ts';
import { type Fact, factOf } from './file-facts.ts';
import { allNodes, lastName, nameUsedBy } from './syntax.ts';
import { isInside } from './units.ts';

/** In every language that has them, these give a new value and leave their receiver and arguments as they are. */
const PURE_FUNCTION =
  /^(?:Math\.\w+|math\.\w+|strings\.(?:To|Trim|Replace)\w*|sorted|reversed|min|max|round|abs|len|sum|any|all|errors\.New|fmt\.(?:Errorf|Sprintf))$/;
const PURE_METHOD =
  /^(?:[tT]o(?:Lower|Upper)(?:Case|Invariant)?|lower|upper|casefold|[lr]?strip|toSorted|toReversed|toFixed|AddDate|(?:plus|minus|Add)(?:Days|Hours|Minutes))$/;
/** These are pure as well, but are also called for the error that they may raise, or share a name with one that is not. */
const READING =
  /^(?:get|has|filter|where|includes|starts[wW]ith|ends[wW]ith|some|every|find|map|reduce|slice|trim|count|size|values|keys|items|int|float|str|Number|String|timedelta|now|getTime)$/;

const ACTING =
  /^(?:save|write|send|remove|delete|create|update|set|add|put|post|run|exec|try|charge|insert|push|pop|shift|next|acquire|close|open|apply|load|start|stop|wait|read|compare_?And)/i;

/** A call that is compared or reckoned with is there for its value, unless its name says that it acts. */
function isAsked({ node, parent, place }: Fact<Call>): boolean {
  const name = lastName(node.callee);
  if (READING.test(name) || /^(?:get|is|has)[A-Z_]/.test(name)) return true;
  let around = parent;
  while (around?.node.kind === 'call') around = around.parent;
  const isOperand = around?.node.kind === 'binary' && !['&&', '||', '??'].includes(around.node.op);
  return (isOperand || (place === 'condition' && around?.node.kind !== 'loop')) && !ACTING.test(name);
}

function isPureBuiltIn({ callee }: Call, file: FileVersion): boolean {
  if (callee.includes('.')) return PURE_FUNCTION.test(callee) || PURE_METHOD.test(lastName(callee));
  // Elsewhere, a bare `min` is some library's own.
  return PURE_FUNCTION.test(callee) && /\.(?:py|go)$/.test(file.path);
}

function hasEffect(node: Syntax, file: FileVersion, code: Codebase, depth: number): boolean {
  if (node.kind === 'throw') return true;
  if (node.kind === 'assign')
    return node.target.kind !== 'name' || node.target.name.includes('.') || isOuter(node.target.name, node, file, code);
  if (node.kind !== 'call') return false;
  const fact = factOf(node, file) as Fact<Call>;
  if (fact.place === 'statement') return true;
  const isKnown = code.functionsMeantBy(node, file).length > 0;
  return !(onlyComputes(node, file, code, depth + 1) || (!isKnown && isAsked(fact)));
}

function isOuter(name: string, at: Syntax, file: FileVersion, code: Codebase): boolean {
  const owner = factOf(at, file)?.owner;
  const declared = owner?.node.kind === 'function' ? code.definitionsOf(name, file, owner.node) : [];
  return declared.length > 0;
}

/** The call is sure to do nothing but give a value. */
export function onlyComputes(call: Call, file: FileVersion, code: Codebase, depth = 0): boolean {
  const meant = code.functionsMeantBy(call, file);
  const acts = (nodes: Syntax[], within: FileVersion) =>
    allNodes(nodes).some((node) => hasEffect(node, within, code, depth));
  if (
    depth > 2 ||
    acts(
      call.args.filter(({ kind }) => kind === 'function'),
      file,
    )
  )
    return false;
  if (meant.length === 0) return isPureBuiltIn(call, file);
  return meant.every(
    ({ node: { body = [], decorators }, file: within }) =>
      !decorators && allNodes(body).some((node) => node.kind === 'return' && node.value) && !acts(body, within),
  );
}

/** The call stands alone, or its result goes into a local variable that nothing reads. */
export function isThrownAway({ node, place, parent, owner, file }: Fact<Call>, code: Codebase): boolean {
  if (place === 'statement') return true;
  if (parent?.node.kind !== 'assign' || parent.node.value !== node || owner?.node.kind !== 'function') return false;
  const name = nameUsedBy(parent.node.target);
  // Only in Go does `_ =` hide a forgotten result as often as it marks an unwanted one.
  if (name === '_') return file.path.endsWith('.go');
  if (!name || !/^[a-z]\w*$/.test(name) || isOuter(name, node, file, code)) return false;
  if (code.usesOf(name).some((use) => isInside(use, owner) && nameUsedBy(use.node)?.startsWith(name))) return false;
  // A read may hide where we keep no facts, as in a pattern.
  const text = file.lines.slice(owner.node.line - 1, owner.node.endLine).join('\n');
  return parent.node.op === '=' && text.match(new RegExp(`(?<!\\w|[^.]\\.)${name}\\b`, 'g'))?.length === 1;
}
