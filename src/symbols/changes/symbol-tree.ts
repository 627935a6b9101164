import type { FileVersion, Role } from '../../domain/change.ts';
import type { CodeSymbol } from '../../domain/symbol.ts';
import { flatten } from '../tree.ts';

/** A symbol of one version of a file, with the changed lines that are its own. Lines count from 1. */
export interface SymbolNode {
  version: FileVersion;
  name: string;
  qualified: string;
  kind: string;
  detail: string | null;
  role: Role;
  start: number;
  end: number;
  children: SymbolNode[];
  changed: number[];
  /** The same symbol in the other version, which may be of another file. */
  partner: SymbolNode | null;
}

const CALLABLE = new Set(['function', 'method', 'constructor']);
const DATA = new Set(['variable', 'constant', 'property', 'field', 'key', 'enummember', 'typeparameter']);
const TEST_ATTRIBUTE = /^\s*#\[(cfg\(test\)|(\w+::)?(test|rstest)\b)/;
const TEST_CALL = /^\s*(describe|it|test)(\.\w+)?\(\s*['"`]/;

function isInlineTest(lines: readonly string[], start: number): boolean {
  if (TEST_CALL.test(lines[start - 1] ?? '')) return true;
  // Servers differ on whether attributes lie within a symbol's range.
  const isAttribute = (line: number) => lines[line - 1]?.trimStart().startsWith('#[');
  let line = start;
  while (line > start - 5 && isAttribute(line - 1)) line--;
  for (; line < start + 5 && isAttribute(line); line++) if (TEST_ATTRIBUTE.test(lines[line - 1] ?? '')) return true;
  return false;
}

/** Locals and the keys of a literal are details of the symbol that holds them. A section of settings is not. */
function isDetail(kind: string, severalLines: boolean, parent: SymbolNode): boolean {
  if (kind === 'key' && parent.kind === 'key') return !severalLines;
  return DATA.has(kind) && (CALLABLE.has(parent.kind) || DATA.has(parent.kind));
}

function build(version: FileVersion, symbols: readonly CodeSymbol[], role: Role, parent?: SymbolNode): SymbolNode[] {
  return symbols.flatMap(({ name, kind, detail, range, children }) => {
    const start = range.start.line + 1;
    const last = range.end.character === 0 ? range.end.line : range.end.line + 1;
    const end = Math.min(Math.max(start, last), version.lines.length);
    if (start > end || (parent && isDetail(kind, end > start, parent))) return [];
    const ownRole = role === 'code' && isInlineTest(version.lines, start) ? 'test' : role;
    const qualified = parent ? `${parent.qualified}.${name}` : name;
    const links = { children: [], changed: [], partner: null };
    const node: SymbolNode = { version, name, qualified, kind, detail, role: ownRole, start, end, ...links };
    // What lies within one line cannot be told apart by lines.
    if (end > start) node.children = build(version, children, ownRole, node);
    return [node];
  });
}

/** Gives each changed line to the innermost symbol around it. `outside` are those that lie in none. */
export function symbolTree(
  version: FileVersion | null,
  role: Role,
  changed: readonly number[],
): { roots: SymbolNode[]; outside: Set<number> } {
  const roots = version ? build(version, version.symbols, role) : [];
  const owners = new Array<SymbolNode | undefined>((version?.lines.length ?? 0) + 1);
  for (const node of flatten(roots)) owners.fill(node, node.start, node.end + 1);
  const outside = new Set<number>();
  for (const line of changed) if (!owners[line]?.changed.push(line)) outside.add(line);
  return { roots, outside };
}
