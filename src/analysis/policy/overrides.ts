import type { ChangedFile } from '../../domain/change.ts';
import type { Override } from '../../domain/overrides.ts';
import { sameName } from '../../domain/reference.ts';
import { type Verdict, withTested } from '../../domain/verdict.ts';
import { stillHolds } from './cited-lines.ts';

export interface OverridesInForce {
  /** The last word on each criterion, resets left out. */
  binding: Override[];
  /** The author's own, which wait for another maintainer. */
  unseconded: Override[];
}

export function overridesInForce(rulings: readonly Override[], author: string, enforce: boolean): OverridesInForce {
  const binding = new Map<string, Override>();
  const unseconded = new Map<string, Override>();
  for (const ruling of rulings.toSorted((a, b) => a.comment - b.comment)) {
    unseconded.delete(ruling.criterion);
    const standing = binding.get(ruling.criterion);
    const alone = enforce && sameName(ruling.by, author);
    // The author alone may shut the gate, but not open it.
    if (alone && standing?.verb === 'reject' && !sameName(standing.by, author)) continue;
    if (ruling.verb === 'reset') binding.delete(ruling.criterion);
    else if (!alone || ruling.verb === 'reject') binding.set(ruling.criterion, ruling);
    else if (!standing) unseconded.set(ruling.criterion, ruling);
  }
  return { binding: [...binding.values()], unseconded: [...unseconded.values()] };
}

export function isAboutLines(verb: Override['verb']): boolean {
  return verb === 'confirm' || verb === 'reject';
}

/** Where nobody knows what was cited, a confirmation holds only for a criterion that no code could show. */
function linesHaveChanged({ cited }: Override, verdict: Verdict, files: readonly ChangedFile[]): boolean {
  if (cited === undefined) return false;
  if (cited === null) return verdict.status !== 'manual' || verdict.evidence.length > 0;
  return !cited.every((fingerprint) => stillHolds(files, fingerprint));
}

/** Ties each new confirmation and rejection to the lines that analysis now cites. */
export function withCitedLines(overrides: readonly Override[], cited: Record<string, string[]>): Override[] {
  return overrides.map((override) =>
    isAboutLines(override.verb) && override.cited === undefined
      ? { ...override, cited: cited[override.criterion] ?? [] }
      : override,
  );
}

export function applyOverrides(
  verdict: Verdict,
  { binding, unseconded }: OverridesInForce,
  files: readonly ChangedFile[],
): Verdict {
  const waiting = unseconded.find(({ criterion }) => criterion === verdict.id);
  if (waiting) {
    const note = `The author's own \`/${waiting.verb} ${verdict.number}\` needs another maintainer to repeat it.`;
    return { ...verdict, reason: `${verdict.reason} ${note}` };
  }
  const ruling = binding.find(({ criterion }) => criterion === verdict.id);
  if (!ruling) return verdict;
  const changed = linesHaveChanged(ruling, verdict, files);
  const byPerson = { basis: 'person', confidence: 1, overruled: verdict.status } as const;
  // A rejection does not lapse, or any edit of the cited lines would bring the false tick back.
  if (ruling.verb === 'reject') {
    const note = changed ? ` The code has changed since, and \`/reset ${verdict.number}\` checks it afresh.` : '';
    const reason = `Rejected by ${ruling.by}: ${ruling.why}${note}`;
    return withTested({ ...verdict, ...byPerson, status: 'contradicted', reason });
  }
  if (changed) {
    const note = `The confirmation by ${ruling.by} has lapsed, as the code that it confirmed has changed.`;
    return verdict.status === 'evidenced' ? verdict : { ...verdict, reason: `${verdict.reason} ${note}` };
  }
  const status = ruling.verb === 'waive' ? 'waived' : 'confirmed';
  const reason = `${status === 'waived' ? 'Waived' : 'Confirmed'} by ${ruling.by}${ruling.why ? `: ${ruling.why}` : '.'}`;
  return withTested({ ...verdict, ...byPerson, status, reason, evidence: [], flaw: null });
}
