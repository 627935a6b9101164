// LSP numbers its SymbolKind from 1, in this order.
const KINDS = [
  'file',
  'module',
  'namespace',
  'package',
  'class',
  'method',
  'property',
  'field',
  'constructor',
  'enum',
  'interface',
  'function',
  'variable',
  'constant',
  'string',
  'number',
  'boolean',
  'array',
  'object',
  'key',
  'null',
  'enummember',
  'struct',
  'event',
  'operator',
  'typeparameter',
] as const;

export type Kind = (typeof KINDS)[number];

export const KIND_NUMBERS = KINDS.map((_, index) => index + 1);

export const kindNumber = (kind: Kind): number => KINDS.indexOf(kind) + 1;

/** LSP asks clients to accept kinds that they do not know. */
export const kindName = (kind: number): Kind => KINDS[kind - 1] ?? 'object';

export const isCallable = (kind: string): boolean => ['function', 'method', 'constructor', 'operator'].includes(kind);

export const isData = (kind: string): boolean => ['variable', 'constant', 'field', 'property'].includes(kind);
