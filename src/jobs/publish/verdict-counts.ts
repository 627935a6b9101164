import { rowsOf } from '../../analysis/score.ts';
import { bindingRows } from '../../domain/outcome.ts';
import type { Verification } from '../../domain/record.ts';
import type { Stats } from '../../state/stats.ts';

/** Counts each status once when it is first given, and each overruling once: together, our accuracy in the field. */
export async function countVerdicts(stats: Stats, result: Verification, previous: Verification | null): Promise<void> {
  const before = new Map((previous ? rowsOf(previous.verification_result) : []).map((row) => [row.id, row]));
  const counts = bindingRows(rowsOf(result.verification_result)).flatMap(({ id, status, overruled }) => {
    const old = before.get(id);
    return [
      (old?.overruled ?? old?.status) !== (overruled ?? status) && stats.gave(overruled ?? status),
      old && !old.overruled && overruled && stats.overruled(overruled),
    ];
  });
  await Promise.all(counts);
}
