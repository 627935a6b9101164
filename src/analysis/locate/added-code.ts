import type { Codebase } from '../code/codebase.ts';
import type { Fact } from '../code/file-facts.ts';
import { allNodes } from '../code/syntax.ts';
import type { QueryTerm } from '../criterion/query.ts';
import { singleTermsOf } from '../text/terms.ts';
import { type Amount, amountsIn } from './amounts.ts';
import type { ChangeIndex } from './change-index.ts';
import { domainWords, wordsIn } from './node-text.ts';
import { hasTerm } from './overlap.ts';
import type { Passage } from './passages.ts';
import { type Statement, statementsOf } from './statements.ts';

/** What a change's added code does. Each part is worked out once, and only if a criterion asks for it. */
export class AddedCode {
  private listed: Statement[] | undefined;
  private active: Statement[] | undefined;
  private measured: Amount[] | undefined;
  private byPassage: Map<Passage, Statement[]> | undefined;
  private byFact: Map<Fact, Statement> | undefined;
  private reached: Set<string> | undefined;
  private effects: Set<string> | undefined;
  private vocabulary: Set<string> | undefined;

  constructor(
    private readonly index: ChangeIndex,
    readonly code: Codebase,
  ) {}

  get statements(): Statement[] {
    this.listed ??= statementsOf(this.index, this.code);
    return this.listed;
  }

  get acting(): Statement[] {
    this.active ??= this.statements.filter(({ effect }) => effect === 'acts');
    return this.active;
  }

  within(passage: Passage): Statement[] {
    if (!this.byPassage) {
      this.byPassage = new Map();
      for (const each of this.statements)
        if (!this.byPassage.get(each.passage)?.push(each)) this.byPassage.set(each.passage, [each]);
    }
    return this.byPassage.get(passage) ?? [];
  }

  /** The added statements that call a function of this name, or pass it on. */
  callersOf(name: string): Statement[] {
    this.byFact ??= new Map(this.acting.flatMap((statement) => statement.facts.map((fact) => [fact, statement])));
    const uses =
      name && this.code.definitionsNamed(name).some(({ node }) => node.kind === 'function')
        ? this.code.usesOf(name)
        : [];
    return uses.flatMap((use) => this.byFact?.get(use) ?? []);
  }

  /** Whether the word is in the unchanged code that added code stands in or calls. */
  reaches(word: QueryTerm): boolean {
    if (!this.reached) {
      const calls = this.acting.flatMap(({ facts }) => facts.filter(({ node }) => node.kind === 'call'));
      const meant = calls.flatMap(({ node, file }) => this.code.functionsMeantBy(node, file));
      const fresh = new Set(this.statements.map(({ facts }) => facts[0]));
      const helpers = new Set(meant.filter((helper) => !fresh.has(helper)));
      const places = this.index.passages.filter(({ medium }) => medium === 'code');
      const texts = [
        ...[...helpers].map(({ node }) => wordsIn(node)),
        ...places.flatMap(({ file, symbol, context, removed }) => [
          file.path,
          ...(symbol?.kind === 'function' || symbol?.kind === 'method' ? context : []),
          ...removed.map(({ text }) => text),
        ]),
      ];
      this.reached = new Set(this.index.termsIn(texts.join('\n')));
    }
    return hasTerm(this.reached, word);
  }

  /** Whether a changed function, or one that it calls, has an effect. A sentence or a field that speaks of it has not. */
  hasEffect(idiom: string): boolean {
    const does = ({ named, facts }: Statement) => named.has(idiom) && (facts.length === 0 || idiom === '~deduction');
    if (!this.effects) {
      const changed = new Set(this.acting.flatMap(({ facts: [first] }) => first?.owner ?? first ?? []));
      const code = [...changed].flatMap((fact) => [fact, ...this.code.helpersOf(fact, 1)]);
      const calls = allNodes([...new Set(code.map(({ node }) => node))])
        .filter((node) => node.kind === 'call')
        .map(({ callee }) => `${callee}(`);
      this.effects = new Set(this.index.termsIn(calls.join(' ')));
    }
    return this.effects.has(idiom) || this.acting.some(does);
  }

  /** Whether the code around the change has this word as a state, a key or a field. */
  isKnown(word: QueryTerm): boolean {
    const sources = this.code.files.filter((file) => this.code.roleOf(file) === 'code');
    this.vocabulary ??= singleTermsOf(sources.flatMap(({ facts = [] }) => domainWords(facts)).join(' '));
    return hasTerm(this.vocabulary, word);
  }

  /** Where a constant is used with a unit, that use speaks for it: `timedelta(hours=GRACE_DAYS)` is in hours. */
  get amounts(): Amount[] {
    if (this.measured) return this.measured;
    const all = this.acting.flatMap((statement) => amountsIn(statement, this.code));
    const used = new Set(all.flatMap(({ unit, constant }) => (unit && constant) || []));
    this.measured = all.filter(({ fact }) => !used.has(fact) && !(fact.parent && used.has(fact.parent)));
    return this.measured;
  }
}
