import type { Syntax } from '../../domain/syntax-facts.ts';
import { allBut, type Pick, pickAll, unionOf } from './parse-node.ts';
import { separateBlocks } from './statements.ts';
import type { FactRule } from './walker.ts';

/** A body that has no `try`, and whose handlers stand among the statements that they guard. */
export const guardedByRescue =
  (...handlers: Pick[]): FactRule =>
  (node, walker) => {
    const children = pickAll(node, unionOf(...handlers));
    if (children.length === 0) return walker.children(node);
    const guarded: Syntax = { kind: 'block', line: walker.line(node), items: walker.all(node, allBut(...handlers)) };
    return [guarded, separateBlocks({ ...node, children }, walker)].flat();
  };
