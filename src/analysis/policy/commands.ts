import { fromMarkdown } from 'mdast-util-from-markdown';

export const VERBS = ['reverify', 'confirm', 'waive', 'reset', 'accept', 'pass'] as const;

export interface Command {
  verb: (typeof VERBS)[number];
  /** All that follows the verb on its line. */
  rest: string;
}

// Markdown parsing is slow on hostile text, and nobody writes a command this far down.
const MAX_CHARACTERS = 8000;
const MAX_COMMANDS = 50;

const COMMAND_LINE = new RegExp(`^ {0,3}/(${VERBS.join('|')})(?=\\s|$)(.*)`, 'gim');

/** The part of a comment in which commands are looked for. */
export function commandText(body: string): string {
  return body.slice(0, MAX_CHARACTERS);
}

/** A quick test that is never false for a comment that holds a command. */
export function mayHoldCommand(body: string): boolean {
  return commandText(body).search(COMMAND_LINE) >= 0;
}

function offsets(node: { position?: { start: { offset?: number }; end: { offset?: number } } }): [number, number] {
  return [node.position?.start.offset ?? 0, node.position?.end.offset ?? 0];
}

/** Commands start a line of an ordinary paragraph. In a quote, a list, code or HTML they are only text. */
export function parseCommands(body: string): Command[] {
  if (!mayHoldCommand(body)) return [];
  const text = commandText(body).replace(/<(blockquote|pre|code|details)\b[\s\S]*?(<\/\1>|$)/gi, (element) =>
    element.replaceAll('/', ' '),
  );
  const prose = fromMarkdown(text)
    .children.flatMap((block) => (block.type === 'paragraph' ? block.children : []))
    .filter((inline) => inline.type === 'text')
    .map(offsets);
  return [...text.matchAll(COMMAND_LINE)]
    .filter((match) => {
      const slash = match.index + match[0].indexOf('/');
      return prose.some(([start, end]) => start <= slash && slash < end);
    })
    .slice(0, MAX_COMMANDS)
    .map(([, verb = '', rest = '']) => ({ verb: verb.toLowerCase() as Command['verb'], rest: rest.trim() }));
}
