import type { Codebase } from '../code/codebase.ts';
import { type Definition, scopeAround } from '../code/definitions.ts';
import { type Fact, factsOf } from '../code/file-facts.ts';
import { endLineOf, lastName, nameUsedBy } from '../code/syntax.ts';
import type { DiffFile } from './diff-lines.ts';
import { blocksIn, type Excerpt, excerptAround, linesBetween } from './excerpts.ts';

const LONGEST_HELPER = 150;
const LONGEST_CLASS = 30;
const LONGEST_CALLER = 60;
/** A table that is longer is shown only around the entry that is used. */
const LONGEST_TABLE = 15;
const MOST_CALLERS = 4;
/** A table of routes names every handler of a service. */
const MOST_OF_OLDER_LINES = 10;
/** A name with more definitions than this is too common to say which is meant. */
const MOST_NAMESAKES = 2;
/** A name of several words, as flags and settings have. */
const SETTING_NAME = /^[a-z][a-z\d]*(?:[A-Z_.-][a-zA-Z\d]+)+$|^[A-Z][A-Z\d]*(?:_[A-Z\d]+)+$/;

export interface Use {
  file: DiffFile;
  line: number;
}

const isAdded = ({ file, line }: Use) => file.lines[file.places.head[line] ?? -1]?.mark === '+';

export function factsIn({ file, places }: Excerpt): Fact[] {
  const lines = new Set(places.flatMap((place) => (file.lines[place]?.mark === '-' ? [] : file.lines[place]?.line)));
  return file.head ? factsOf(file.head).filter(({ node }) => lines.has(node.line)) : [];
}

/** The name under which a flag or a setting may be looked up: `flags.lateFee`, or `isOn('late-fee')`. */
export function settingNamedBy({ node, place, parent }: Fact): string | null {
  const isKey = node.kind === 'literal' && (parent?.node.kind === 'call' || parent?.node.kind === 'member');
  const name = isKey ? String(node.value) : node.kind === 'name' && node.name.includes('.') ? lastName(node.name) : '';
  return place !== 'target' && place !== 'log' && name.length < 80 && SETTING_NAME.test(name) ? name : null;
}

/** Finds the code that shown code uses, and the code that uses it. */
export class Neighbours {
  private readonly unparsed: DiffFile[];

  constructor(
    private readonly code: Codebase,
    private readonly files: ReadonlyMap<string, DiffFile>,
  ) {
    this.unparsed = [...files.values()].filter(({ head, role }) => head && !head.facts && role !== 'docs');
  }

  /** What a name or a call stands for, in the files that were read. */
  definitionsFor(fact: Fact): Definition[] {
    const { node, file } = fact;
    const parts = nameUsedBy(node)?.split('.') ?? [];
    const exact = parts.length > 0 ? this.code.definitionsOf(parts.join('.'), file, node) : [];
    if (exact.length > 0) return exact.slice(0, MOST_NAMESAKES);
    const setting = settingNamedBy(fact);
    const loose = setting
      ? this.code.definitionsNamed(setting).filter(isShared)
      : this.code.functionsMeantBy(node, file);
    const inCode = loose.filter((each) => this.code.roleOf(each.file) !== 'test');
    // `LIMITS.get(plan)` uses `LIMITS`.
    const owner = parts.length > 1 ? this.code.definitionsOf(parts[0] ?? '', file, node) : [];
    const tables = owner.filter((each) => each.node.kind === 'assign' && isShared(each));
    return [...(inCode.length > MOST_NAMESAKES ? [] : inCode), ...tables];
  }

  /** The constants, flag defaults, types and helpers that an excerpt uses. Those of its added lines come first. */
  usedBy(excerpt: Excerpt): Excerpt[] {
    const facts = factsIn(excerpt);
    const isNew = ({ node }: Fact) => isAdded({ file: excerpt.file, line: node.line });
    const own = new Set(excerpt.places);
    const outside = ({ file, places }: Excerpt) => file !== excerpt.file || !places.every((place) => own.has(place));
    const ofOlderLines = this.excerptsFor(facts.filter((fact) => !isNew(fact))).filter(outside);
    return [...this.excerptsFor(facts.filter(isNew)), ...ofOlderLines.slice(0, MOST_OF_OLDER_LINES)];
  }

  /** Shortest first. */
  private excerptsFor(facts: readonly Fact[]): Excerpt[] {
    const definitions = new Set(facts.flatMap((fact) => this.definitionsFor(fact)));
    const settings = new Set(facts.flatMap((fact) => settingNamedBy(fact) ?? []));
    const inSettings = [...settings].flatMap((name) =>
      this.mentionsOf(name)
        .filter(({ file }) => file.role === 'config')
        .slice(0, MOST_NAMESAKES),
    );
    return [
      ...[...definitions].flatMap((definition) => this.excerptOf(definition)),
      ...inSettings.map(({ file, line }) => linesBetween(file, line, line + 1)),
    ].sort((a, b) => a.places.length - b.places.length);
  }

  /** Each use of a name but in its own symbol. A file without syntax facts uses whatever it mentions. */
  usesOf(name: string): Use[] {
    const parsed = this.code.usesOf(name).flatMap(({ file: { path }, node, owner }) => {
      const file = this.files.get(path);
      return file && owner?.node.name !== name ? { file, line: node.line } : [];
    });
    return [...parsed, ...this.mentionsOf(name)];
  }

  /** The code that calls or registers what a name stands for, changed code first. */
  callersOf(name: string): Excerpt[] {
    const uses = this.usesOf(name).filter(({ file }) => file.role !== 'test');
    const first = uses.sort((a, b) => Number(isAdded(b)) - Number(isAdded(a))).slice(0, MOST_CALLERS);
    return first.map(({ file, line }) => excerptAround(file, line, LONGEST_CALLER));
  }

  private mentionsOf(name: string): Use[] {
    const word = new RegExp(`(?<![\\w$])${name.replace(/\W/g, '\\$&')}(?![\\w$])`);
    // A settings file's keys are symbols too, and are just what is looked for.
    const declares = ({ head, role }: DiffFile, line: number) =>
      role !== 'config' &&
      head !== null &&
      blocksIn(head).some(({ symbol }) => symbol?.line === line && lastName(symbol.name) === name);
    return this.unparsed.flatMap((file) =>
      file.lines
        .filter(({ mark, text, line }) => mark !== '-' && word.test(text) && !declares(file, line))
        .map(({ line }) => ({ file, line })),
    );
  }

  private excerptOf({ node, file: { path } }: Definition): Excerpt[] {
    const file = this.files.get(path);
    if (!file) return [];
    if (node.kind === 'pair') return [excerptAround(file, node.line, LONGEST_TABLE)];
    const length = endLineOf(node) - node.line + 1;
    // Of a long class, the methods that are called are found by their own names.
    if (node.kind === 'class' && length > LONGEST_CLASS) return [];
    // A function is never cut, and so the model must ask for a very long one.
    return length > LONGEST_HELPER ? [] : [linesBetween(file, node.line, endLineOf(node))];
  }
}

/** It belongs to a file or a class, and is no local variable. */
function isShared(definition: Definition): boolean {
  return scopeAround(definition)?.node.kind !== 'function';
}
