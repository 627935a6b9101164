import { applyOverrides, overridesInForce } from '../../analysis/policy/overrides.ts';
import type { ChangedFile } from '../../domain/change.ts';
import type { Override } from '../../domain/overrides.ts';
import type { TracedOverride, TracedRow } from '../../domain/trace.ts';
import type { PullRecord } from './pull-records.ts';

const UNSIGNED = 'The signature of the comment that records it could not be verified.';
const UNSECONDED = "It is the author's own, and no other maintainer repeated it.";
const UNKNOWN_AUTHOR = "Without GitHub, it cannot be told from the author's own, which does not count.";
const LAPSED = 'The code that it confirmed has changed.';
const SUPERSEDED = 'A later pull request has another.';

/** `/accept` and `/pass` opened the gate, and change no verdict. */
export function gateOverridesOf({ number, overrides, trusted }: PullRecord): TracedOverride[] {
  const common = { pull: number, criterion: null, set_aside: trusted ? null : UNSIGNED };
  const { accepted, pass } = overrides ?? {};
  return [
    ...(accepted ? [{ verb: 'accept' as const, by: accepted.by, why: '', ...common }] : []),
    ...(pass ? [{ verb: 'pass' as const, by: pass.by, why: pass.why, ...common }] : []),
  ];
}

interface Given {
  override: Override;
  pull: number;
  setAside: string | null;
}

function givenOn({ number, pull, overrides, trusted }: PullRecord, enforce: boolean): Given[] {
  const { binding, unseconded } = overridesInForce(overrides?.rulings ?? [], pull?.author ?? '', enforce);
  const doubtAbout = (override: Override): string | null => {
    if (!trusted) return UNSIGNED;
    if (unseconded.includes(override)) return UNSECONDED;
    return enforce && !pull && override.verb !== 'reject' ? UNKNOWN_AUTHOR : null;
  };
  return [...binding, ...unseconded].map((override) => ({ override, pull: number, setAside: doubtAbout(override) }));
}

/** Applies what maintainers said on a ticket's pull requests, which are oldest first, and lists all of it. */
export function withOverrides(
  { rows, files }: { rows: readonly TracedRow[]; files: readonly ChangedFile[] },
  records: readonly PullRecord[],
  enforce: boolean,
): { criteria: TracedRow[]; overrides: TracedOverride[] } {
  const given = records.flatMap((record) => givenOn(record, enforce));
  const overrides: TracedOverride[] = [];
  const criteria = rows.map((row) => {
    const onRow = given.filter(({ override }) => override.criterion === row.id);
    const last = onRow.findLast(({ setAside }) => !setAside);
    const result = last ? applyOverrides(row, { binding: [last.override], unseconded: [] }, files) : row;
    for (const one of onRow) {
      const { verb, by, why } = one.override;
      const lapsed = result.basis === 'person' ? null : LAPSED;
      const set_aside = one.setAside ?? (one === last ? lapsed : SUPERSEDED);
      if (verb !== 'reset') overrides.push({ verb, by, why, pull: one.pull, criterion: row.number, set_aside });
    }
    return result;
  });
  return { criteria, overrides: [...overrides, ...records.flatMap(gateOverridesOf)] };
}
