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
  const isDelivered = (ask: Ask): boolean =>
    tasksFor(ask).length > 0 && tasksFor(ask).every((task) => task.ticked && !ticked.includes(task));
  const open = criteria.filter((ask) => !isDelivered(ask));
  if (ticked.length === 0) return { asks: open.length > 0 ? open : criteria, remaining: [] };

  // A criterion that no task cites falls to a change that does all the tasks which matter, and to no other.
  const citing = tasks.filter((task) => criteria.some((ask) => cites(task, ask)));
  const doesAll = (citing.length > 0 ? citing : tasks).every((task) => task.optional || ticked.includes(task));
  const isClaimed = (ask: Ask): boolean => ticked.some((task) => cites(task, ask));
  const held = open.filter((ask) => isClaimed(ask) || doesAll || status === 'done' || ask.origin !== 'stated');
  const ownRows = ticked.filter((task) => !citing.includes(task) && task.text).map(askOfTask);
  const asks = held.map((ask): Ask => (isClaimed(ask) || doesAll ? { ...ask, ticked: 'criterion' } : ask));
  return {
    asks: [...asks, ...ownRows.slice(0, Math.max(LIMITS.criteria - asks.length, 0))],
    remaining: open.filter((ask) => !held.includes(ask)),
  };
}
