import { rowsOf } from '../analysis/score.ts';
import { bindingRows, isGap } from '../domain/outcome.ts';
import type { Verification } from '../domain/record.ts';
import type { Flaw, Outcome, Status, Verdict } from '../domain/verdict.ts';
import { describeCriterionChange } from './wording.ts';

/** What a coding agent should do about one criterion, and where. */
export interface NextStep {
  criterion: number;
  text: string;
  status: Status;
  why: string;
  action: string;
  path: string | null;
  line: number | null;
}

export interface AgentAdvice {
  outcome: Outcome | null;
  done: boolean;
  next_steps: NextStep[];
  criteria_changed: string[];
}

const FOR_FLAW: Record<Flaw['kind'], string> = {
  stub: 'Write the real behaviour here, and use its result.',
  unwired: 'Call or register this code from the running program.',
  'flag-off': 'Turn the switch on by default, or take the code out from behind it.',
  'words-only': 'Make the code act on this, and not only name or log it.',
  value: "Use the ticket's value.",
  inverted: "Turn the condition or the order round, so that it is the ticket's.",
  'hollow-test': 'Have the test run the code and assert on the result.',
  'failing-test': 'Mend the code until this test passes. Do not weaken the test.',
  logic: 'Mend the logic on this line.',
};

const FOR_STATUS: Partial<Record<Status, string>> = {
  missing: 'Implement it. The place, if there is one, is the nearest changed code.',
  partial: 'Add what is lacking.',
  contradicted: 'Change the code so that it does what the criterion says.',
  unchecked: 'Remove what keeps it from being checked, and verify again.',
  manual: 'Read this code against the criterion. Mend it, or tell the user why it is right.',
};

function stepFor({ number, text, status, reason, flaw, evidence }: Verdict): NextStep {
  const place = evidence.find(({ side }) => side === 'head');
  return {
    criterion: number,
    text,
    status,
    why: reason,
    action: flaw ? FOR_FLAW[flaw.kind] : (FOR_STATUS[status] ?? ''),
    path: flaw?.path ?? place?.path ?? null,
    line: flaw?.line ?? place?.start_line ?? null,
  };
}

/** What leads a result for a coding agent. Gaps come first. What no change could show is left to a person. */
export function adviceForAgent(result: Verification['verification_result']): AgentAdvice {
  const open = bindingRows(rowsOf(result)).filter(
    ({ status, basis }) => isGap(status) || status === 'unchecked' || (status === 'manual' && basis !== 'rule'),
  );
  const next_steps = open.toSorted((a, b) => Number(isGap(b.status)) - Number(isGap(a.status))).map(stepFor);
  const criteria_changed = result.tickets.flatMap(({ key, criteria_changes = [] }) =>
    criteria_changes.map((change) => `${key}: ${describeCriterionChange(change)} ${change.was}`.trim()),
  );
  const done = result.outcome !== null && next_steps.length === 0 && criteria_changed.length === 0;
  return { outcome: result.outcome, done, next_steps, criteria_changed };
}
