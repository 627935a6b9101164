import type { ChangedFile, Hunk } from '../domain/change.ts';
import type { TicketToVerify, UnaskedChange, Verdict } from '../domain/verdict.ts';
import { holdsSecrets, maskSecrets } from './judge/secrets.ts';

const TOKEN = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\d[\d_.]*\w*|[\p{L}_$][\p{L}\p{N}_$]*|[<>=!]=*|&&|\|\||\S/gu;
const LITERAL = /^(?:["'\d]|(?:true|false)$)/i;
const LOGIC = /^(?:[<>]=?|[=!]==?|!|&&|\|\||and|or|not)$/;
const BRANCH = /^(?:if|elif|elsif|while|unless|until|guard)$/;
/** Imports and version numbers change all the time, and tell a reviewer nothing. */
const ROUTINE = /^\s*(?:import|from|use|using|#include)\b|\bfrom ["']|\brequire\(|\d+\.\d+\.\d+/;

const LONGEST_LINE = 300;
/** A longer run of changed lines is a rewrite, whose lines have no twins. */
const LONGEST_HUNK = 12;

interface LineEdit {
  before: string[];
  after: string[];
}

const without = (tokens: readonly string[], others: readonly string[]): string[] => {
  const left = [...others];
  return tokens.filter((token) => (left.includes(token) ? !left.splice(left.indexOf(token), 1) : true));
};

/** A literal without its spelling: `1_000` is `1000`, and either quote will do. */
const plainly = (token: string): string => (/^["']/.test(token) ? `"${token.slice(1, -1)}` : token.replaceAll('_', ''));

const tokensOf = (line = ''): string[] =>
  line.length > LONGEST_LINE || ROUTINE.test(line)
    ? []
    : (line.match(TOKEN) ?? []).map((token) => (LITERAL.test(token) ? plainly(token) : token));

function kindOf({ before, after }: LineEdit): UnaskedChange['kind'] {
  const [gone, come] = [without(before, after), without(after, before)];
  const differing = [...gone, ...come];
  if (differing.length === 0 || differing.length > (before.length + after.length) / 2) return undefined;
  if (gone.length && come.length && differing.every((token) => LITERAL.test(token))) return 'value';
  const isTest = (tokens: string[]): boolean => tokens.some((token) => BRANCH.test(token));
  const logic = differing.filter((token) => LOGIC.test(token));
  // Outside a branch, `<` and `>` may well be brackets, so only an edit of operators alone counts.
  const changed = isTest(before) && isTest(after) ? logic.length > 0 : logic.length === differing.length;
  return changed ? 'condition' : undefined;
}

function editsIn(file: ChangedFile, hunk: Hunk): UnaskedChange[] {
  const { base, head, path } = file;
  if (!base || !head || Math.max(hunk.baseCount, hunk.headCount) > LONGEST_HUNK) return [];
  const inComment = (line: number): boolean =>
    (head.comments ?? []).some(({ start, end }) => {
      const indent = head.lines[line - 1]?.search(/\S/) ?? 0;
      return end.line >= line - 1 && (start.line < line - 1 || (start.line === line - 1 && start.character <= indent));
    });
  const removed = base.lines.slice(hunk.baseStart - 1, hunk.baseStart - 1 + hunk.baseCount);
  const added = head.lines.slice(hunk.headStart - 1, hunk.headStart - 1 + hunk.headCount);
  // A line that stands on both sides but for its indent has only moved.
  const twins = removed
    .filter((text) => !added.some((other) => other.trim() === text.trim()))
    .map((text) => ({ text, tokens: tokensOf(text) }));
  return added.flatMap((text, index) => {
    const line = hunk.headStart + index;
    if (twins.length === 0 || removed.some((other) => other.trim() === text.trim())) return [];
    const after = tokensOf(text);
    const kinds = twins.map((twin) => kindOf({ before: twin.tokens, after }));
    const at = kinds.findIndex(Boolean);
    if (at < 0 || inComment(line)) return [];
    const [twin] = twins.splice(at, 1);
    const symbol = file.symbols.find((changed) => changed.added.includes(line))?.name ?? '';
    return { path, symbol, kind: kinds[at], line, before: twin?.text.trim() ?? '', after: text.trim() };
  });
}

function deletedTests({ path, symbols, base }: ChangedFile): UnaskedChange[] {
  return symbols
    .filter(
      ({ role, change, kind }) => role === 'test' && change === 'removed' && /^(?:function|method)$/.test(kind ?? ''),
    )
    .map(({ name, startLine }) => {
      const before = base?.lines[startLine - 1]?.trim().slice(0, LONGEST_LINE) ?? '';
      return { path, symbol: name ?? '', kind: 'deleted-test', line: startLine, before, after: null };
    });
}

/** A comment is sent out by mail, and outlives the push that takes a secret out again. */
function withoutSecrets(edits: readonly UnaskedChange[], files: readonly ChangedFile[]): UnaskedChange[] {
  const paths = new Set(edits.map(({ path }) => path));
  const edited = files.filter(({ path }) => paths.has(path));
  const maskers = new Map(
    edited.map(({ path, role, base, head }) => {
      const isSecret = [base, head].some((version) => version && holdsSecrets({ path, lines: version.lines }));
      return [path, (line: string) => (isSecret ? '[secret]' : maskSecrets(line, role === 'config'))];
    }),
  );
  return edits.map((edit) => {
    const mask = maskers.get(edit.path) ?? maskSecrets;
    return { ...edit, before: mask(edit.before ?? ''), after: edit.after && mask(edit.after) };
  });
}

/** Values, conditions and tests that the change alters or deletes, though no criterion asks for it. */
export function unaskedEdits(
  files: readonly ChangedFile[],
  tickets: readonly TicketToVerify[],
  rows: readonly Verdict[],
): UnaskedChange[] {
  const texts = tickets.flatMap(({ title, description, criteria }) => [
    title,
    description,
    ...criteria.map(({ text }) => text),
  ]);
  const ticketText = texts
    .join('\n')
    .toLowerCase()
    .replace(/(?<=\d)[,_](?=\d{3})/g, '');
  const numbers = new Set(ticketText.match(/\d+(?:\.\d+)?/g));
  const cited = rows.filter(({ status }) => status !== 'missing').flatMap(({ evidence }) => evidence);
  const isNamed = (token: string): boolean =>
    token.startsWith('"') ? token.length > 1 && ticketText.includes(token.slice(1).toLowerCase()) : numbers.has(token);
  const isAsked = ({ path, symbol, kind, line = 0, before = '', after }: UnaskedChange): boolean => {
    const here = cited.filter((evidence) => evidence.path === path);
    // Sharing a function with a criterion excuses a new condition, but not a new value.
    if (kind !== 'value') return here.some((evidence) => evidence.symbol === symbol);
    const onCitedLine = here.some(({ start_line, end_line }) => (start_line ?? 0) <= line && line <= (end_line ?? 0));
    const come = without(tokensOf(after ?? ''), tokensOf(before));
    return come.every(isNamed) || (onCitedLine && !come.some((token) => /^\d/.test(token)));
  };
  const sources = files.filter(({ role }) => role === 'code' || role === 'config');
  const edits = sources.flatMap((file) => file.hunks.flatMap((hunk) => editsIn(file, hunk)));
  const ordered = (['value', 'condition'] as const).flatMap((kind) => edits.filter((edit) => edit.kind === kind));
  const unasked = [...ordered, ...files.flatMap(deletedTests)].filter((edit) => !isAsked(edit));
  return withoutSecrets(unasked, files);
}
