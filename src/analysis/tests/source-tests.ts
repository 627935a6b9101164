import type { FileVersion } from '../../domain/change.ts';
import type { Syntax } from '../../domain/syntax-facts.ts';
import type { Codebase } from '../code/codebase.ts';
import type { Fact } from '../code/file-facts.ts';
import { lastName } from '../code/syntax.ts';
import { type TestCase, testsIn } from '../code/test-cases.ts';
import { onceForEach } from '../once-for-each.ts';

/** A test as its file declares it. */
export interface SourceTest extends TestCase {
  path: string;
  /** The classes and the titled groups around it, the outermost first. `{}` stands for a computed title. */
  groups: string[];
  /** What a runner may call it in place of its function's name. */
  displayName: string | null;
  /** The change added it or edited it. */
  changed: boolean;
}

const GROUP_CALL = /^(?:[fx]?(?:describe|context|suite|feature|it|test)|RSpec\.\w+|t\.(?:Run|test))\b/;
const DISPLAY_NAME = /^(?:DisplayName|TestDox)$/;

const textOf = (node: Syntax | undefined): string | null =>
  node?.kind === 'literal' && typeof node.value === 'string' ? node.value : null;

function displayNameOf(node: Syntax): string | null {
  const marks = 'decorators' in node ? (node.decorators ?? []) : [];
  const mark = marks.find((each) => each.kind === 'call' && DISPLAY_NAME.test(lastName(each.callee)));
  return mark?.kind === 'call' ? textOf(mark.args[0]) : null;
}

function groupsAround({ parent, file }: Fact): string[] {
  const groups: string[] = [];
  for (let around = parent; around; around = around.parent) {
    const { node } = around;
    if (node.kind === 'class') groups.unshift(node.name);
    else if (node.kind === 'call' && GROUP_CALL.test(node.callee)) groups.unshift(textOf(node.args[0]) ?? '{}');
    else if (node.kind === 'function' && node.name && file.path.endsWith('.go')) groups.unshift(node.name);
  }
  return groups;
}

function sourceTestsIn(file: FileVersion, { change }: Codebase): SourceTest[] {
  const hunks = change.files.find(({ head }) => head === file)?.hunks ?? [];
  return testsIn(file).map((test) => {
    const { node } = test.fact;
    const changed = hunks.some(
      ({ headStart, headCount }) => headStart <= node.endLine && headStart + Math.max(headCount, 1) > node.line,
    );
    return { ...test, path: file.path, groups: groupsAround(test.fact), displayName: displayNameOf(node), changed };
  });
}

/** The tests of every file that was read, inside the diff or outside it. */
export const sourceTests = onceForEach((code: Codebase): SourceTest[] =>
  code.files.flatMap((file) => sourceTestsIn(file, code)),
);
