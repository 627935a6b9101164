import type { Codebase } from '../../code/codebase.ts';
import { definedName } from '../../code/definitions.ts';
import { type Fact, factsOf } from '../../code/file-facts.ts';
import { lastName, nameUsedBy } from '../../code/syntax.ts';
import { isNamedInText, isShipped } from '../../code/users.ts';
import { statementsWithValues } from '../../locate/deciding.ts';
import type { Statement } from '../../locate/statements.ts';
import { onceForEach } from '../../once-for-each.ts';
import { asCode } from '../../rules/result.ts';
import type { Answer, LocatedCriterion } from '../check.ts';
import { placeOfStatement } from '../flaw-at.ts';

/** A tag, an annotation or a name that says that a library reads and fills the fields. */
const SERIALISED = /`\w+:"|@[A-Z]|\[[A-Z]|#\[|Dto|DTO|Request|Response|Props|Options|Config|Schema|Model\b|Entity/;

/** What sets a name as a field of an object or as a key. */
const writesOf = onceForEach((code: Codebase) => {
  const writes = new Map<string, Fact[]>();
  for (const fact of code.files.flatMap(factsOf).filter((each) => isShipped(each, code))) {
    const { node, place } = fact;
    const target = place === 'target' ? (node.kind === 'member' ? nameUsedBy(node.key) : nameUsedBy(node)) : null;
    const name =
      node.kind === 'pair' ? node.key : target && fact.parent?.parent?.node.kind !== 'class' && lastName(target);
    if (name && !writes.get(name)?.push(fact)) writes.set(name, [fact]);
  }
  return writes;
});

/** The fields that the change adds to a plain record that existed before. */
function newFields(statements: readonly Statement[]): string[] {
  return statements.flatMap(({ facts: [first], text, passage: { file } }) => {
    const record = first?.node.kind === 'assign' ? first.parent?.node : undefined;
    const name = first && definedName(first.node);
    if (record?.kind !== 'class' || !name || record.decorators?.some((each) => nameUsedBy(each) !== 'dataclass'))
      return [];
    const isPlain = record.bases.length === 0 && !SERIALISED.test(`${text} ${record.name}`);
    const before = file.base?.lines.join('\n') ?? '';
    return isPlain && before.includes(record.name) && !before.includes(name) ? name : [];
  });
}

/** The criterion's code sets a new field that nothing reads, or goes by one that nothing sets. */
export function idleField({ added, code, parsed, clauses }: LocatedCriterion): Answer {
  const deciding = [
    ...statementsWithValues(parsed, added),
    ...clauses.flatMap(({ statements }) => statements.slice(0, 1)),
  ];
  for (const name of newFields(added.statements)) {
    const writes = writesOf(code).get(name) ?? [];
    const reads = code.usesOf(name).filter((use) => isShipped(use, code) && use.place !== 'log');
    if (writes.length > 0 === reads.length > 0 || isNamedInText(name, code) || parsed.wording.includes(name)) continue;
    const uses =
      reads.length > 0
        ? reads.filter(({ place }) => place === 'condition')
        : writes.filter(({ place }) => place === 'target');
    const statement = deciding.find(({ facts }) => facts.some((fact) => uses.includes(fact)));
    if (!statement) continue;
    const reason = `${asCode(name)} is a new field that ${reads.length > 0 ? 'is read, and that nothing sets' : 'is set, and that nothing reads'}.`;
    return { kind: 'words-only', ...placeOfStatement(statement), status: 'manual', reason };
  }
  return null;
}
