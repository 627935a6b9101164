import type { Codebase } from '../code/codebase.ts';
import { type Amount, amountsIn } from './amounts.ts';
import type { ChangeIndex } from './change-index.ts';
import { type Statement, statementsOf } from './statements.ts';

/** What a change's added code does. Each part is worked out once, and only if a criterion asks for it. */
export class AddedCode {
  private listed: Statement[] | undefined;
  private active: Statement[] | undefined;
  private measured: Amount[] | undefined;

  constructor(
    private readonly index: ChangeIndex,
    private readonly code: Codebase,
  ) {}

  get statements(): Statement[] {
    this.listed ??= statementsOf(this.index, this.code);
    return this.listed;
  }

  get acting(): Statement[] {
    this.active ??= this.statements.filter(({ effect }) => effect === 'acts');
    return this.active;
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
