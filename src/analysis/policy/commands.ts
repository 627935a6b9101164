import MarkdownIt, { type Token } from 'markdown-it';

export const VERBS = ['reverify', 'confirm', 'reject', 'waive', 'reset', 'accept', 'pass', 'explain', 'help'] as const;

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

const parser = new MarkdownIt({ html: true });

/** The lines of top-level paragraphs that begin with plain text. */
function proseLines(text: string): string[] {
  const blocks = parser.parse(text, {});
  const paragraphs = blocks.filter(({ level }, index) => level === 1 && blocks[index - 1]?.type === 'paragraph_open');
  return paragraphs.flatMap(({ children }) => {
    const lines: Token[][] = [[]];
    for (const token of children ?? []) {
      if (token.type.endsWith('break')) lines.push([]);
      else lines.at(-1)?.push(token);
    }
    return lines
      .filter(([first]) => first?.type === 'text' && first.level === 0)
      .map((line) => line.map(({ content, markup }) => (content ? markup + content + markup : markup)).join(''));
  });
}

/** Commands start a line of an ordinary paragraph. In a quote, a list, code or HTML they are only text. */
export function parseCommands(body: string): Command[] {
  if (!mayHoldCommand(body)) return [];
  const text = commandText(body).replace(/<(blockquote|pre|code|details)\b[\s\S]*?(<\/\1>|$)/gi, (element) =>
    element.replaceAll('/', ' '),
  );
  return [...proseLines(text).join('\n').matchAll(COMMAND_LINE)]
    .slice(0, MAX_COMMANDS)
    .map(([, verb = '', rest = '']) => ({ verb: verb.toLowerCase() as Command['verb'], rest: rest.trim() }));
}

/** It asks for a reply, and changes no verdict. */
export function isQuestion({ verb }: Command): boolean {
  return verb === 'explain' || verb === 'help';
}
