import type { FileVersion } from '../../domain/change.ts';
import type { Syntax } from '../../domain/syntax-facts.ts';
import { onceForEach } from '../once-for-each.ts';
import { withoutComments } from '../text/comments.ts';
import { workOf } from './bodies.ts';
import type { Codebase } from './codebase.ts';
import { type Fact, type Guard, guardsOf, ofKind } from './file-facts.ts';
import { lastName, nameUsedBy } from './syntax.ts';
import { isShippedFile } from './users.ts';
import { readsEnvironment } from './values.ts';

/** A switch, and what it is unless somebody changes it. */
export interface Flag {
  name: string;
  on: boolean;
  /** Where the default stands. */
  file: FileVersion;
  line: number;
}

const SWITCH = /flag|feature|toggle|experiment|flipper|config|settings|enable|(?:^|\.)(?:cfg|conf|props|properties)\./i;
/** Switches for developers, and ways out of the usual behaviour. */
const RIGHTLY_OFF = /debug|verbose|trace|test|dev(?![a-z])|mock|dry.?run|skip|disable|force|legacy|insecure|^ci$/i;
const BOOLEAN = /^(?:(true|on|yes|1)|false|off|no|0)$/i;

/** The name under which a condition looks a switch up: `flags.gifts`, `flags["gifts"]` or `enabled("gifts")`. */
export function flagNameIn(node: Syntax, file: FileVersion, code: Codebase): string | null {
  const dotted = nameUsedBy(node.kind === 'member' ? node.of : node);
  if (!dotted || !(SWITCH.test(dotted) || (node.kind === 'name' && /^[A-Z\d_]+$/.test(lastName(dotted))))) return null;
  const key = node.kind === 'member' ? node.key : node.kind === 'call' ? node.args[0] : undefined;
  if (!key)
    return node.kind === 'call'
      ? lastName(dotted).replace(/^(?:is|get)([A-Z])/, (_, first) => first.toLowerCase())
      : lastName(dotted);
  const value = code.valueOf(key, file);
  if (typeof value === 'string') return value;
  return key.kind === 'name' && /^[A-Z]/.test(lastName(key.name)) ? lastName(key.name) : null;
}

/** Settings that are written as text: `gifts: false`, `"gifts", false` or `FLAG_GIFTS=0`. */
function writtenDefaults(name: string, file: FileVersion): Flag[] {
  const words = name.replace(/(?<=[a-z])(?=[A-Z])/g, '_').split(/[^a-z\d]+/i);
  const setting = new RegExp(`(?<![a-z\\d])${words.join('[-_.]?')}["'\\]]*\\s*(?::=|=>|[:=,])\\s*["']?(\\w+)`, 'i');
  if (!file.lines.some((line) => setting.test(line))) return [];
  return withoutComments(file).flatMap((line, at) => {
    const value = BOOLEAN.exec(setting.exec(line)?.[1] ?? '');
    return value ? { name, on: value[1] !== undefined, file, line: at + 1 } : [];
  });
}

/** A field of a type for flags is false until something sets it. A tag or an annotation may have a library do that. */
function unsetField(name: string, code: Codebase): Flag | null {
  const field = ofKind(code.definitionsNamed(name), 'assign').find(
    ({ node, owner }) => !node.value && /flag|feature|toggle/i.test(owner?.node.name ?? ''),
  );
  if (!field || field.node.decorators || field.owner?.node.decorators) return null;
  const { file, node } = field;
  return /\bbool(?:ean)?\b[^`]*$/.test(file.lines[node.line - 1] ?? '')
    ? { name, on: false, file, line: node.line }
    : null;
}

/** Null unless all that sets a switch outside the tests agrees. */
function flagNamed(name: string, code: Codebase): Flag | null {
  const shipped = (file: FileVersion) => isShippedFile(file, code);
  const found = code.files.filter(shipped).flatMap((file) => writtenDefaults(name, file));
  for (const { node, file } of code.definitionsNamed(name)) {
    if (!shipped(file) || (node.kind !== 'assign' && node.kind !== 'pair') || !node.value) continue;
    const value = code.valueOf(node.value, file);
    if (value === undefined) return null;
    if (typeof value === 'boolean') found.push({ name, on: value, file, line: node.line });
  }
  const [first = unsetField(name, code)] = found;
  return first && found.every(({ on }) => on === first.on) ? first : null;
}

/** `getenv("GIFTS") == "1"`, which is false while the variable is unset. */
function environmentFlag(node: Syntax, file: FileVersion, code: Codebase): Flag | null {
  if (node.kind !== 'binary' || node.op !== '==' || !readsEnvironment(node.left)) return null;
  const { left } = node;
  const key = left.kind === 'call' ? left.args[0] : left.kind === 'member' ? left.key : undefined;
  const name = key ? code.valueOf(key, file) : lastName(nameUsedBy(left) ?? '');
  if (typeof name !== 'string' || !BOOLEAN.exec(String(code.valueOf(node.right, file)))?.[1]) return null;
  return flagNamed(name, code) ?? { name, on: code.valueOf(node, file) === true, file, line: node.line };
}

function flagAgainst(test: Syntax, holds: boolean, file: FileVersion, code: Codebase, depth = 0): Flag | null {
  if (depth > 8) return null;
  if (test.kind === 'not') return flagAgainst(test.of, !holds, file, code, depth + 1);
  if (test.kind === 'binary' && test.op === (holds ? '&&' : '||'))
    return (
      flagAgainst(test.left, holds, file, code, depth + 1) ?? flagAgainst(test.right, holds, file, code, depth + 1)
    );
  const name = flagNameIn(test, file, code);
  const flag = (name && flagNamed(name, code)) || environmentFlag(test, file, code);
  if (flag) return holds && !flag.on && !RIGHTLY_OFF.test(flag.name) ? flag : null;
  const defined = code.expressionOf(test, file) ?? resultOf(test, file, code);
  return defined && flagAgainst(defined.node, holds, defined.file, code, depth + 1);
}

/** What a call gives, where its function does nothing but return it. */
function resultOf(call: Syntax, file: FileVersion, code: Codebase): Pick<Fact, 'node' | 'file'> | null {
  const [meant, other] = call.kind === 'call' ? code.functionsMeantBy(call, file) : [];
  const [first] = meant && !other ? workOf(meant.node) : [];
  return meant && first?.kind === 'return' && first.value ? { node: first.value, file: meant.file } : null;
}

const flagsOfGuards = onceForEach(() => new Map<Guard, Flag | null>());

/** The switch that is off and keeps this code from running. */
export function offFlagOver(fact: Fact, code: Codebase): Flag | null {
  const flags = flagsOfGuards(code);
  for (const guard of guardsOf(fact)) {
    if (!flags.has(guard)) flags.set(guard, flagAgainst(guard.test, guard.holds, fact.file, code));
    const flag = flags.get(guard);
    if (flag) return flag;
  }
  return null;
}
