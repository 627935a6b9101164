import { basename } from 'node:path';
import { InputError } from '../domain/errors.ts';
import type { Ticket } from '../domain/ticket.ts';
import type { Content } from './criteria/extract.ts';
import { phraseOf } from './criteria/phrase.ts';
import { readAdf } from './formats/adf.ts';
import { splitFrontMatter } from './formats/front-matter.ts';
import { dropStart, type Line, oneLine, rawText, textOf } from './formats/lines.ts';
import { readText, unixLines } from './formats/rich-text.ts';
import { readGitHubIssue, repositoryOf } from './github-issue.ts';
import { ticketFromJiraIssue } from './jira-issue.ts';
import { isRecord } from './json.ts';
import { entryOf } from './outline/build.ts';
import { stepOf } from './outline/gherkin.ts';
import { headingOf } from './outline/headings.ts';
import { topicOfLeadIn } from './outline/lead-ins.ts';
import { holdsCriteria, topicOf } from './outline/topics.ts';
import { ticketOf, titleOf } from './ticket-of.ts';

const ALL_FENCED = /^(`{3,}|~{3,})(?:markdown|md|te?xt)?\n(.*)\n\1\s*$/s;
const TITLE_LABEL = /^\s*(?:subject|title|summary|feature|betreff|titel|titre|objet|asunto|título)\s?:\s*/i;
const MAIL_HEADER = /^(?:from|to|cc|date|sent):\s/i;

function isTitle(line: Line): boolean {
  // A title may speak of criteria, as in "Acceptance criteria get lost on export".
  if (line.kind === 'heading') return !(line.level === 1 ? topicOf : topicOfLeadIn)(textOf(line.spans));
  if (line.kind !== 'text') return false;
  const entry = entryOf(line);
  const topic = headingOf(entry)?.topic;
  const step = stepOf(textOf(line.spans));
  return !entry.style && !holdsCriteria(topic) && step !== 'given' && step !== 'scenario';
}

/** The first line is the title, unless the file starts straight with a section or a list. */
function titled(lines: Line[]): Content {
  const start = lines.findIndex(
    (line) => line.kind !== 'rule' && !(line.kind === 'text' && MAIL_HEADER.test(textOf(line.spans))),
  );
  const [first, ...rest] = lines.slice(Math.max(start, 0));
  if (!first || !('spans' in first) || !isTitle(first)) return { title: titleOf(''), description: lines, fields: [] };
  const label = TITLE_LABEL.exec(rawText(first.spans))?.[0] ?? '';
  return { title: phraseOf(dropStart(first.spans, label.length)), description: rest, fields: [] };
}

/** Text copied from a chat or a web page may be fenced or indented as a whole. */
function unwrapped(text: string): string {
  const lines = (ALL_FENCED.exec(text)?.[2] ?? text).split('\n');
  const margin = lines.reduce((least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least), Infinity);
  return lines.map((line) => line.slice(margin)).join('\n');
}

function readDocument(text: string): Content {
  const { field, body } = splitFrontMatter(unwrapped(text));
  const lines = readText(body, 'markdown');
  return field('title') ? { title: titleOf(field('title')), description: lines, fields: [] } : titled(lines);
}

function parseJson(name: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    // The parser's own message quotes the file, line breaks and all.
    const position = /position (\d+)/.exec(String(error))?.[1];
    const where = position ? ` at line ${text.slice(0, Number(position)).split('\n').length}` : '';
    throw new InputError(`${name} is not valid JSON${where}. Save the issue again as Jira or GitHub sends it.`);
  }
}

function fromJson(name: string, key: string, json: unknown): Ticket {
  // A search reply, a webhook's payload or a list may hold the one issue.
  const holder = isRecord(json) ? json : {};
  const list = Array.isArray(json) ? json : holder.issues;
  if (Array.isArray(list) && list.length !== 1)
    throw new InputError(`${name} holds ${list.length} issues. Save one issue to a file.`);
  const issue: unknown = Array.isArray(list) ? list[0] : (holder.issue ?? json);
  if (isRecord(issue) && isRecord(issue.fields))
    return ticketFromJiraIssue({ names: holder.names, ...issue }, { fallbackKey: key });
  if (isRecord(issue) && issue.type === 'doc') return ticketOf({ key, source: 'file' }, () => titled(readAdf(issue)));
  if (!isRecord(issue) || typeof issue.title !== 'string' || !('body' in issue || 'number' in issue))
    throw new InputError(
      `${name} is neither a Jira issue (with "fields") nor a GitHub issue (with "title" and "body").`,
    );
  const repository = repositoryOf(issue);
  return readGitHubIssue(
    issue,
    repository && typeof issue.number === 'number' ? `${repository}#${issue.number}` : key,
    false,
  );
}

/** Markdown, plain text, wiki markup, or the JSON of a Jira or GitHub issue. */
export function ticketFromFile(name: string, content: string): Ticket {
  const key = oneLine(basename(name));
  const text = content.replace(/^\uFEFF/, '');
  if (!text.trim()) throw new InputError(`${name} is empty. Write the ticket's title and criteria in it.`);
  if (text.startsWith('{\\rtf')) throw new InputError(`${name} is in Rich Text Format. Save it as plain text.`);
  const json = /\.json$/i.test(name) || /^\s*(?:\[\s*)?\{\s*"/.test(text);
  if (json) return { ...fromJson(name, key, parseJson(name, text)), source: 'file' };
  return ticketOf({ key, source: 'file' }, () => readDocument(unixLines(text).replace(/^\s*\n/, '')));
}
