import type { TextDocument } from 'vscode-languageserver-textdocument';
import type { Node } from 'web-tree-sitter';
import type { Range } from '../../domain/symbol.ts';
import type { Grammar } from '../languages/language.ts';
import { rangeOf } from '../positions.ts';

const STATEMENT = 'expression_statement';

const isDocstring = (statement: Node, types: string[] = []): boolean =>
  statement.namedChildCount === 1 && types.includes(statement.firstChild?.type ?? '');

/** Where a file's comments and docstrings are, in source order. */
export function readComments(root: Node, source: TextDocument, { docstrings }: Grammar): Range[] {
  const commentTypes = root.tree.language.types.filter((type) => type.endsWith('comment'));
  const ranges: Range[] = [];
  let end = 0;
  for (const node of root.descendantsOfType(docstrings ? [...commentTypes, STATEMENT] : commentTypes)) {
    // Some grammars have a node for the text within a comment too.
    if (!node.isNamed || node.startIndex < end) continue;
    if (node.type === STATEMENT && !isDocstring(node, docstrings)) continue;
    end = node.endIndex;
    ranges.push(rangeOf(source, node.startIndex, end));
  }
  return ranges;
}
