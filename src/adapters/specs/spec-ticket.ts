import { InputError } from '../../domain/errors.ts';
import { literalGlob, SPEC_SOURCE } from '../../domain/spec.ts';
import type { Ticket } from '../../domain/ticket.ts';
import { checkLimit } from '../../tickets/limits.ts';
import { holdsPath, type ListedSpec } from '../../tickets/specs/catalogue.ts';
import { askOfTask, claimsProgress, scopeOfChange, ticksWork } from '../../tickets/specs/scope.ts';
import type { RepositorySpecs } from './repository-specs.ts';

// The tools that write specs also note the plan in these.
const AGENT_NOTES = /(?:^|\/)(?:CLAUDE|AGENTS|GEMINI|copilot-instructions)\.md$/;

/** The changed files that are some spec's text. A feature file is a test to every spec but another feature. */
function changedSpecText({ layouts, all, changedPaths }: RepositorySpecs, { layout }: ListedSpec): string[] {
  const counted = layouts.filter((other) => !other.isTest || other === layout);
  const names = new Set<string | undefined>(all.map(({ name }) => name));
  return changedPaths.filter((path) =>
    counted.some((one) => one.isBookkeeping?.(path) || names.has(one.placeOf(path)?.name)),
  );
}

export function onlyWritesSpecs(specs: RepositorySpecs, spec: ListedSpec): boolean {
  const text = new Set(changedSpecText(specs, spec));
  return text.size > 0 && specs.changedPaths.every((path) => text.has(path) || AGENT_NOTES.test(path));
}

/** Of several specs with one name, such as a story and its review: the one that the change works on. */
export async function oneOf(specs: RepositorySpecs, name: string): Promise<ListedSpec> {
  let found = specs.names.find(name);
  const tests: ((spec: ListedSpec) => Promise<boolean>)[] = [
    async (spec) => specs.touched.includes(spec) && claimsProgress(await specs.versionsOf(spec)),
    async (spec) => specs.touched.includes(spec),
    async (spec) => (await specs.versionsOf(spec)).head.tasks.length > 0,
  ];
  for (const test of tests) {
    const passed = found.length > 1 ? await Promise.all(found.map(test)) : [];
    if (passed.includes(true)) found = found.filter((_, index) => passed[index]);
  }
  const [spec, other] = found;
  if (!spec) throw new InputError(`No spec in the repository is named ${name}. Check the name, or give its path.`);
  if (!other) return spec;
  const paths = found.map(({ root }) => `\`${root}\``).join(', ');
  throw new InputError(`Several specs fit ${name}: ${paths}. Name one by its path.`);
}

/** A spec as a ticket that asks only what this change sets out to deliver. */
export async function ticketOfSpec(specs: RepositorySpecs, spec: ListedSpec, key: string): Promise<Ticket> {
  const versions = await specs.versionsOf(spec);
  const { ticket, tasks } = versions.head;
  const graded = onlyWritesSpecs(specs, spec) && !ticksWork(versions);
  const { asks, remaining } = graded ? { asks: [], remaining: [] } : scopeOfChange(versions);
  checkLimit('criteria', asks.length);
  const otherText = changedSpecText(specs, spec).filter((path) => !holdsPath(spec, path));
  const asked = new Set(asks.map(({ text }) => text));
  const stated = (from: Ticket | undefined) => from?.asks.filter(({ origin }) => origin === 'stated') ?? [];
  return {
    ...ticket,
    key,
    source: SPEC_SOURCE,
    asks,
    spec: {
      path: spec.layout.pathOf?.(spec.paths) ?? spec.root,
      ownText: [spec.root, ...otherText].map(literalGlob),
      remaining,
      unasked: [...stated(ticket), ...tasks.map(askOfTask)].filter(({ text }) => !asked.has(text)),
      atBase: stated(versions.base?.ticket).map(({ text }) => text),
      toGrade: graded ? ticket.asks : null,
    },
  };
}
