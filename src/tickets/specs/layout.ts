import type { Ask } from '../../domain/ticket.ts';
import type { Phrase } from '../criteria/phrase.ts';

export interface SpecFile {
  path: string;
  text: string;
}

/** Which spec a file of the repository belongs to. */
export interface SpecPlace {
  /** What people call the spec. It stays the same when the spec is moved to an archive. */
  name: string;
  /** Its folder, or its one file. */
  root: string;
}

export interface SpecCriterion extends Phrase {
  /** The spec's own id for it. */
  ref?: string | undefined;
  sample?: Ask['sample'];
}

export interface SpecTask extends SpecCriterion {
  ticked: boolean;
  /** The ids of the criteria that it builds. `2` stands for `2.1`, `2.2` and so on. */
  cites: string[];
  optional: boolean;
}

export interface SpecContent {
  title: string;
  criteria: SpecCriterion[];
  tasks: SpecTask[];
  /** Where its status says that nobody has started on it, or that all of it is done. */
  status?: 'planned' | 'done';
}

/** One way of keeping specs in a repository. */
export interface SpecLayout {
  placeOf(path: string): SpecPlace | undefined;
  /** The top-level folders which show that a repository keeps such specs. */
  folders?: string[];
  /** What else people call a spec of this name. */
  aliasesOf?(name: string): string[];
  /** The path that stands for a spec with these files. By default its root. */
  pathOf?(paths: readonly string[]): string | undefined;
  /** Whether a file of a spec holds criteria or tasks. By default all do. */
  isRead?(path: string): boolean;
  /** Whether a file is the tool's own bookkeeping, which belongs to no one spec. */
  isBookkeeping?(path: string): boolean;
  /** Whether a file that comes without its folder has this layout. */
  recognises(file: SpecFile): boolean;
  read(files: readonly SpecFile[]): SpecContent | Promise<SpecContent>;
  /** The file which, at the base, holds the criteria that were true before this spec. */
  earlierCriteriaIn?(path: string): string | undefined;
  /** Its files are also tests, which many changes touch, so one links only where nothing else does. */
  isTest?: boolean;
}
