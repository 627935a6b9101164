import type { Ask } from '../../domain/ticket.ts';
import { LIMITS } from '../limits.ts';
import type { SpecTask } from './layout.ts';
import type { ReadSpec } from './read-spec.ts';

export interface SpecVersions {
  head: ReadSpec;
  base: ReadSpec | null;
  /** Criteria that were true before this spec, which it only restates. */
  earlier: readonly string[];
}

/** A task that leaves no trace in a change. */
const CHORE =
  /^(?:manual(?:ly)?|final|verify|confirm|check(?:point)?|run|re-?run|review|read|validate|ensure|preview|audit|investigate|identify|smoke|commit|push|open)\b/i;

const cites = ({ cites }: SpecTask, { ref }: Ask): boolean =>
  cites.some((id) => ref === id || ref?.startsWith(`${id}.`) || ref?.startsWith(`${id}-`));

/** A task is the same one while it keeps its words, or its id where no task at the head has the old words. */
export function newlyTicked({ head, base }: Omit<SpecVersions, 'earlier'>): SpecTask[] {
  const texts = new Set(head.tasks.map(({ text }) => text));
  const before = base?.tasks.filter(({ ticked }) => ticked) ?? [];
  const wasTicked = (task: SpecTask): boolean => {
    const twins = base?.tasks.filter(({ text }) => text === task.text) ?? [];
    if (twins.length > 0) return (twins.find(({ ref }) => ref === task.ref) ?? twins[0])?.ticked ?? false;
    return before.some(({ ref, text }) => ref !== undefined && ref === task.ref && !texts.has(text));
  };
  return head.tasks.filter((task) => task.ticked && !wasTicked(task));
}

/** Whether the change says that it delivers some of the spec. */
export function claimsProgress(versions: Omit<SpecVersions, 'earlier'>): boolean {
  const { head, base } = versions;
  return newlyTicked(versions).length > 0 || (head.status === 'done' && base?.status !== 'done');
}

/** Whether earlier changes did the spec. Chores at the end of a task list are often left unticked. */
function wasFinished({ base }: Pick<SpecVersions, 'base'>): boolean {
  const work = base?.tasks.filter(({ optional, text }) => !optional && !CHORE.test(text)) ?? [];
  return base?.status === 'done' || (work.length > 0 && work.every(({ ticked }) => ticked));
}

/** A later change may correct the notes of a finished spec without setting out to deliver it again. */
export function onlyAmends(versions: SpecVersions): boolean {
  const before = versions.base?.ticket.asks.map(({ text }) => text) ?? [];
  const after = versions.head.ticket.asks.map(({ text }) => text);
  return wasFinished(versions) && before.join('\n') === after.join('\n');
}

export const askOfTask = ({ text, code, ref }: SpecTask): Ask => ({
  text,
  code,
  origin: 'stated',
  ref: ref && (/^\d/.test(ref) ? `Task ${ref}` : ref),
  ticked: 'task',
});

/** What a change is held to, and what it leaves for later. */
export function scopeOfChange(versions: SpecVersions): { asks: Ask[]; remaining: Ask[] } {
  const { ticket, tasks, status } = versions.head;
  const fresh = ticket.asks.filter(({ text }) => !versions.earlier.includes(text));
  const criteria = fresh.length > 0 ? fresh : ticket.asks;
  const ticked = newlyTicked(versions);
  const tasksFor = (ask: Ask): SpecTask[] => tasks.filter((task) => cites(task, ask));
  const before = new Set(versions.base?.ticket.asks.map(({ text }) => text));
  const wasDone = (task: SpecTask): boolean => task.ticked && !ticked.includes(task);
  const isDelivered = (ask: Ask): boolean =>
    before.has(ask.text) &&
    (tasksFor(ask).length > 0 ? tasksFor(ask).every(wasDone) : ticked.length === 0 && wasFinished(versions));
  const open = criteria.filter((ask) => !isDelivered(ask));
  if (ticked.length === 0) return { asks: open.length > 0 ? open : criteria, remaining: [] };

  // A criterion that no task cites falls to a change that does all the tasks which matter, and to no other.
  const citing = tasks.filter((task) => criteria.some((ask) => cites(task, ask)));
  const doesAll = (citing.length > 0 ? citing : tasks).every(
    (task) => ticked.includes(task) || task.optional || CHORE.test(task.text),
  );
  const isClaimed = (ask: Ask): boolean => ticked.some((task) => cites(task, ask));
  const held = open.filter((ask) => isClaimed(ask) || doesAll || status === 'done' || ask.origin !== 'stated');
  const ownRows = ticked.filter((task) => !citing.includes(task) && task.text && !CHORE.test(task.text)).map(askOfTask);
  const asks = held.map((ask): Ask => (isClaimed(ask) || doesAll ? { ...ask, ticked: 'criterion' } : ask));
  // Ticks that claim nothing which could be checked leave the whole spec asked.
  if (asks.length + ownRows.length === 0) return { asks: open.length > 0 ? open : criteria, remaining: [] };
  return {
    asks: [...asks, ...ownRows.slice(0, Math.max(LIMITS.criteria - asks.length, 0))],
    remaining: open.filter((ask) => !held.includes(ask)),
  };
}
