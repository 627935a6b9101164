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

const isWork = ({ optional, text }: SpecTask): boolean => !optional && !CHORE.test(text);

/** For each criterion, the tasks that cite it or the requirement or story that it belongs to. */
function tasksByCriterion(criteria: readonly Ask[], tasks: readonly SpecTask[]): Map<Ask, SpecTask[]> {
  const byId = new Map<string, SpecTask[]>();
  for (const task of tasks) for (const id of task.cites) if (!byId.get(id)?.push(task)) byId.set(id, [task]);
  const idsOf = (ref: string): string[] => [...ref.matchAll(/[.-]|$/g)].map(({ index }) => ref.slice(0, index));
  return new Map(criteria.map((ask) => [ask, idsOf(ask.ref ?? '').flatMap((id) => byId.get(id) ?? [])]));
}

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

/** Whether the change ticks off work on a spec that was there before. A new spec may record work of the past. */
export function ticksWork(versions: Omit<SpecVersions, 'earlier'>): boolean {
  return versions.base !== null && newlyTicked(versions).some(isWork);
}

/** Whether earlier changes did the spec. Chores at the end of a task list are often left unticked. */
function wasFinished({ base }: Pick<SpecVersions, 'base'>): boolean {
  const work = base?.tasks.filter(isWork) ?? [];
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
  const ticked = new Set(newlyTicked(versions));
  const citedBy = tasksByCriterion(criteria, tasks);
  const before = new Set(versions.base?.ticket.asks.map(({ text }) => text));
  const finished = ticked.size === 0 && wasFinished(versions);
  const open = criteria.filter((ask) => {
    const own = citedBy.get(ask) ?? [];
    const done = own.length > 0 ? own.every((task) => task.ticked && !ticked.has(task)) : finished;
    return !done || !before.has(ask.text);
  });
  const whole = { asks: open.length > 0 ? open : criteria, remaining: [] };
  if (ticked.size === 0) return whole;

  // A criterion that no task cites falls to a change that does all the tasks which matter, and to no other.
  const citing = new Set([...citedBy.values()].flat());
  const doesAll = (citing.size > 0 ? [...citing] : tasks).every((task) => ticked.has(task) || !isWork(task));
  const isClaimed = (ask: Ask): boolean => doesAll || Boolean(citedBy.get(ask)?.some((task) => ticked.has(task)));
  const isHeld = (ask: Ask): boolean => isClaimed(ask) || status === 'done' || ask.origin !== 'stated';
  const held = open.filter(isHeld).map((ask): Ask => (isClaimed(ask) ? { ...ask, ticked: 'criterion' } : ask));
  const ownRows = [...ticked].filter((task) => !citing.has(task) && task.text && !CHORE.test(task.text));
  const asks = [...held, ...ownRows.slice(0, Math.max(LIMITS.criteria - held.length, 0)).map(askOfTask)];
  // Ticks that claim nothing which could be checked do not narrow what is asked.
  return asks.length > 0 ? { asks, remaining: open.filter((ask) => !isHeld(ask)) } : whole;
}
