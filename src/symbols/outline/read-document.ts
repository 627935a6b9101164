import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { gunzipSync } from 'node:zlib';
import { type Node, Parser, Language as TreeSitterLanguage } from 'web-tree-sitter';
import { FACT_RULES } from '../facts/languages/index.ts';
import { readFacts } from '../facts/walker.ts';
import type { Language } from '../languages/language.ts';
import { packageFile } from '../package-file.ts';
import { documentOf } from '../positions.ts';
import type { ParsedDocument } from './protocol.ts';
import { commentTypesOf, readComments } from './read-comments.ts';
import { readTree, symbolTypesOf } from './read-tree.ts';

const grammars = new Map<string, Promise<TreeSitterLanguage>>();
let runtime: Promise<void> | undefined;

/** On the command line, these flags would void the bytecode that Node and our build have kept. */
async function initialise(): Promise<void> {
  // Nothing outlives its file, so both generations of the heap can stay small. That saves 20 MB a server.
  setFlagsFromString('--semi-space-growth-factor=1 --heap-growing-percent=20');
  // The parser is optimised once it has read a few files. For fewer, that costs more than it saves.
  setFlagsFromString('--wasm-tiering-budget=40000000');
  await Parser.init();
  // The parser, now loaded, stays open to that. Optimising a grammar's huge lexer can take 250 MB.
  setFlagsFromString('--no-wasm-dynamic-tiering --no-wasm-tier-up');
}

export function startRuntime(): Promise<void> {
  runtime ??= initialise();
  return runtime;
}

async function loadGrammar(wasm: string): Promise<TreeSitterLanguage> {
  await startRuntime();
  return TreeSitterLanguage.load(gunzipSync(readFileSync(packageFile('dist', `${basename(wasm)}.gz`))));
}

/** For each list of types, the named nodes that have one of them. A walk costs the same, however many it looks for. */
function nodesOfTypes(root: Node, lists: string[][]): Node[][] {
  const found = lists.map((types) => ({ types: new Set(types), nodes: [] as Node[] }));
  for (const node of root.descendantsOfType(lists.flat())) {
    const { type, isNamed } = node;
    for (const { types, nodes } of found) if (isNamed && types.has(type)) nodes.push(node);
  }
  return found.map(({ nodes }) => nodes);
}

export async function readDocument(
  { name, reader, comments }: Language,
  text: string,
  withFacts: boolean,
): Promise<ParsedDocument> {
  const source = documentOf(text);
  if (reader === 'markdown') return (await import('./read-markdown.ts')).readHeadings(source);
  if (!reader) throw new Error(`no grammar reads ${name}`);
  const grammar = grammars.get(reader.wasm) ?? loadGrammar(reader.wasm);
  grammars.set(reader.wasm, grammar);
  const loaded = await grammar;
  // A parser that is used again may carry an open string over from the file before.
  const parser = new Parser().setLanguage(loaded);
  // Several grammars need a line end after the last declaration.
  const tree = parser.parse(`${reader.prepare?.(text) ?? text}\n`);
  parser.delete();
  if (!tree) throw new Error(`the ${name} parser gave up`);
  const factRules = withFacts && FACT_RULES[name];
  try {
    const types = [symbolTypesOf(reader), commentTypesOf(reader, loaded)];
    const [declaring = [], commenting = []] = nodesOfTypes(tree.rootNode, types);
    return {
      symbols: readTree(declaring, { source, grammar: reader, comments }),
      // To some grammars, an empty file is an error.
      incomplete: tree.rootNode.hasError && text.trim() !== '',
      comments: readComments(commenting, source, reader),
      ...(factRules && { facts: readFacts(tree, factRules, source) }),
    };
  } finally {
    tree.delete();
  }
}
