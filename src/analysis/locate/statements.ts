import type { Codebase } from '../code/codebase.ts';
import { definedName } from '../code/definitions.ts';
import { type Fact, factsByLine, guardsOf } from '../code/file-facts.ts';
import { isLogCall } from '../code/log-calls.ts';
import { endLineOf, lastName } from '../code/syntax.ts';
import { onceForEach } from '../once-for-each.ts';
import type { ChangeIndex } from './change-index.ts';
import { withoutSentences, wordsIn } from './node-text.ts';
import type { Passage } from './passages.ts';
import { isIdleDefault, unreadName } from './unread-names.ts';

/** An added statement of code, or one line of a long statement or of a file without syntax facts. */
export interface Statement {
  passage: Passage;
  path: string;
  line: number;
  endLine: number;
  text: string;
  facts: Fact[];
  /** `declares` is an import, a type or a signature. `unread` sets a name that nothing reads. */
  effect: 'acts' | 'logs' | 'declares' | 'unread';
  terms: ReadonlySet<string>;
  /** Its terms without those of its sentences, which only speak of things. */
  named: ReadonlySet<string>;
  /** The terms of the conditions that it runs under, of its function's name and of the new constants that it uses. */
  around: ReadonlySet<string>;
}

/** A longer statement is a table or a chain, whose lines each do something of their own. */
const LONGEST_STATEMENT = 8;
function rootOf(fact: Fact): Fact {
  return fact.place === 'statement' || !fact.parent ? fact : rootOf(fact.parent);
}

function isDeclaration({ node, place }: Fact): boolean {
  if (node.kind === 'assign') return !node.value;
  return ['import', 'class', 'function', 'type'].includes(node.kind) || place === 'target';
}

function effectOf(facts: readonly Fact[], code: Codebase): Statement['effect'] {
  const [first] = facts;
  if (!first) return 'acts';
  if (first.place === 'log' || isLogCall(first.node)) return 'logs';
  if (facts.every((fact) => isDeclaration(fact) || isIdleDefault(fact))) return 'declares';
  return unreadName(first, code) ? 'unread' : 'acts';
}

function groupLines(passage: Passage) {
  const byLine = passage.file.head && factsByLine(passage.file.head);
  const groups: (Pick<Statement, 'line' | 'endLine' | 'text' | 'facts'> & { root: Fact | undefined })[] = [];
  for (const { number, text } of passage.added) {
    const facts = byLine?.get(number) ?? [];
    const root = facts[0] && rootOf(facts[0]);
    const open = groups.at(-1);
    const end = open?.root ? endLineOf(open.root.node) : 0;
    const continues = root ? root === open?.root : number <= end;
    if (open?.root && continues && end - open.root.node.line < LONGEST_STATEMENT)
      Object.assign(open, { endLine: number, text: `${open.text}\n${text}`, facts: [...open.facts, ...facts] });
    else groups.push({ line: number, endLine: number, text, facts, root });
  }
  return groups;
}

type Worded = Omit<Statement, 'effect'>;

/** `return ErrNoEmail` says what the text of that error says. */
function withConstants(statements: Worded[]): Worded[] {
  const constants = new Map(
    statements.flatMap(({ facts: [first], terms }) =>
      first?.node.kind === 'assign' && first.owner?.node.kind !== 'function' && first.node.value
        ? [[definedName(first.node), terms]]
        : [],
    ),
  );
  return statements.map((statement) => {
    const used = statement.facts.flatMap(
      ({ node, place }) => (node.kind === 'name' && place !== 'target' && constants.get(lastName(node.name))) || [],
    );
    return used.length > 0
      ? { ...statement, around: new Set([statement.around, ...used].flatMap((terms) => [...terms])) }
      : statement;
  });
}

const wordedStatements = onceForEach((index: ChangeIndex): Worded[] => {
  const statements = index.passages
    .filter(({ medium }) => medium === 'code')
    .flatMap((passage) =>
      groupLines(passage).map(({ line, endLine, text, facts }): Worded => {
        const [first] = facts;
        const guards = first ? guardsOf(first).map(({ test }) => wordsIn(test)) : [];
        const around = new Set(index.termsIn([lastName(passage.symbol?.name ?? ''), ...guards].join('\n')));
        const terms = new Set(index.termsIn(text));
        const bare = first ? withoutSentences(text) : text;
        const named = bare === text ? terms : new Set(index.termsIn(bare));
        return { line, endLine, text, facts, passage, path: passage.file.path, terms, named, around };
      }),
    );
  return withConstants(statements);
});

/** The added code of a change, statement by statement. Only a statement's effect depends on files outside the diff. */
export function statementsOf(index: ChangeIndex, code: Codebase): Statement[] {
  return wordedStatements(index).map((statement) => ({ ...statement, effect: effectOf(statement.facts, code) }));
}
