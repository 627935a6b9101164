import { closest, distance } from 'fastest-levenshtein';
import { type Document, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, visit } from 'yaml';
import * as z from 'zod';
import { InputError, messageOf } from '../errors.ts';
import { withoutCurlyQuotes } from './globs.ts';

type Path = readonly PropertyKey[];

/** The offset of the deepest key on the path that the file has. */
function offsetOf(document: Document, path: Path): number {
  let node: unknown = document.contents;
  let offset = 0;
  for (const step of path) {
    const pair = isMap(node) ? node.items.find(({ key }) => isScalar(key) && String(key.value) === step) : undefined;
    node = isSeq(node) ? node.items[Number(step)] : pair?.value;
    const place = pair?.key ?? node;
    if (isNode(place)) offset = place.range?.[0] ?? offset;
  }
  return offset;
}

function keysAt(schema: z.ZodType, path: Path): string[] {
  let node = z.toJSONSchema(schema, { io: 'input' }) as z.core.JSONSchema.JSONSchema | undefined;
  for (const step of path) node = node?.properties?.[String(step)] as typeof node;
  return Object.keys(node?.properties ?? {});
}

function explain(issue: z.core.$ZodIssue, schema: z.ZodType): { path: Path; text: string } {
  if (issue.code !== 'unrecognized_keys') {
    const expected = issue.message.replace(/^Invalid (input|option): /, '');
    return { path: issue.path, text: `${issue.path.join('.') || 'the file'} is not valid: ${expected}.` };
  }
  const key = issue.keys[0] ?? '';
  const known = keysAt(schema, issue.path);
  const nearest = closest(key, known);
  const fix =
    distance(key, nearest) <= Math.max(2, nearest.length / 2)
      ? `Did you mean "${nearest}"?`
      : `The keys here are ${known.join(', ')}.`;
  const path = [...issue.path, key];
  return { path, text: `unknown key "${path.join('.').slice(0, 80)}". ${fix}` };
}

/** A section or list whose lines are all commented out keeps its default. An empty value, as of `mode`, is a fault. */
function isEmptySection(issue: z.core.$ZodIssue): boolean {
  return (
    issue.code === 'invalid_type' && issue.input === null && ['object', 'record', 'array'].includes(issue.expected)
  );
}

function validate<T>(document: Document, schema: z.ZodType<T>): z.ZodSafeParseResult<T> {
  const parsed = schema.safeParse(document.toJS() ?? {}, { reportInput: true });
  const dropped = parsed.error?.issues.filter((issue) => isEmptySection(issue) && document.deleteIn(issue.path));
  return dropped?.length ? validate(document, schema) : parsed;
}

/** Takes curly quotes for straight ones. Gives the offset of one that is never closed, as when a comma splits it. */
function straightenQuotes(document: Document): number | undefined {
  let unclosed: number | undefined;
  visit(document, {
    Scalar(_, scalar) {
      if (scalar.type !== 'PLAIN' || typeof scalar.value !== 'string') return;
      if (/^[“„«‘][^“”»‘’]*$/.test(scalar.value)) unclosed ??= scalar.range?.[0];
      scalar.value = withoutCurlyQuotes(scalar.value);
    },
  });
  return unclosed;
}

/** Reads YAML to a schema. An error names the file, the line and, for a typo, the nearest key. */
export function parseSettings<T>(text: string, name: string, schema: z.ZodType<T>): T {
  const lines = new LineCounter();
  const document = parseDocument(text, { lineCounter: lines, prettyErrors: false, logLevel: 'silent' });
  const at = (offset: number): string => `${name}, line ${Math.max(1, lines.linePos(offset).line)}`;
  const [syntax] = document.errors;
  if (syntax) {
    let hint = text.includes('\u00A0') ? 'Replace the no-break spaces in the file' : 'Correct the YAML there';
    if (syntax.code === 'BAD_DQ_ESCAPE') hint = 'Write / in place of \\';
    throw new InputError(`${at(syntax.pos[0])}: ${syntax.message.split('\n')[0]}. ${hint}.`);
  }
  const unclosed = straightenQuotes(document);
  if (unclosed !== undefined)
    throw new InputError(`${at(unclosed)}: a curly quote is not closed. Use straight quotes.`);
  let parsed: z.ZodSafeParseResult<T>;
  try {
    parsed = validate(document, schema);
  } catch (error) {
    throw new InputError(`${at(0)}: ${messageOf(error)}. Correct the YAML's aliases.`);
  }
  if (parsed.success) return parsed.data;
  const { path, text: cause } = explain(parsed.error.issues[0] as z.core.$ZodIssue, schema);
  throw new InputError(`${at(offsetOf(document, path))}: ${cause}`);
}
