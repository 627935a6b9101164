import { Parser } from 'htmlparser2';
import { ReportError } from './format.ts';
import { inMegabytes, REPORT_LIMITS } from './limits.ts';

export type Attributes = Record<string, string | undefined>;

export interface XmlVisitor {
  /** `around` names the open elements, the outermost first. */
  open(name: string, attributes: Attributes, around: readonly string[]): void;
  text?(text: string, around: readonly string[]): void;
  close?(name: string): void;
}

const localName = (name: string): string => name.slice(name.indexOf(':') + 1);

/** The first element of a text that starts as XML does. */
export function rootOf(start: string): { name: string; attributes: Attributes } | null {
  if (!start.trimStart().startsWith('<')) return null;
  let root: ReturnType<typeof rootOf> = null;
  const onopentag = (name: string, attributes: Attributes) => {
    root ??= { name: localName(name), attributes };
    parser.pause();
  };
  const parser = new Parser({ onopentag }, { xmlMode: true });
  parser.write(start);
  return root;
}

/**
 * Runners write control characters into their XML, so the parser is a lenient one, and only broken nesting counts as
 * damage. It knows XML's five entities and reads no DTD, so nothing is expanded or fetched.
 */
export async function walkXml(text: AsyncIterable<string>, visitor: XmlVisitor): Promise<void> {
  const around: string[] = [];
  let openedAt = -1;
  const parser: Parser = new Parser(
    {
      onopentag(tag, attributes) {
        if (around.length >= REPORT_LIMITS.depth)
          throw new ReportError(`nests over ${REPORT_LIMITS.depth} levels deep`);
        visitor.open(localName(tag), attributes, around);
        around.push(localName(tag));
        openedAt = parser.endIndex;
      },
      ontext: (part) => visitor.text?.(part, around),
      onclosetag(tag, isImplied) {
        if (isImplied && parser.endIndex !== openedAt) throw new ReportError('is damaged: an element is never closed');
        around.pop();
        visitor.close?.(localName(tag));
      },
    },
    { xmlMode: true },
  );
  let written = 0;
  for await (const chunk of text) {
    parser.write(chunk);
    written += chunk.length;
    if (written - parser.startIndex > REPORT_LIMITS.token)
      throw new ReportError(`has a tag or a section of over ${inMegabytes(REPORT_LIMITS.token)}`);
  }
  if (around.length > 0) throw new ReportError('is cut short');
}

/** A count or a line number. */
export function numberIn(attributes: Attributes, name: string): number {
  const value = Number(attributes[name] || Number.NaN);
  if (Number.isNaN(value)) throw new ReportError(`is damaged: a line has no number in "${name}"`);
  return value;
}
