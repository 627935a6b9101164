import type { Role } from './change.ts';

export interface TreeFile {
  path: string;
  role: Role;
  /** Without line ends or a BOM. */
  lines: string[];
}

/** Asks for the first `most` of `paths` that hold `word` as a whole word. `giftWrap` also finds `GIFT_WRAP`. */
export interface TreeSearch {
  word: string;
  paths: string[];
  most: number;
}

/**
 * The files of one commit, the same in the service and in a local run. Excluded, generated, binary and very large
 * files are never given. Each call may cost a round trip to the forge, so ask for all that is wanted at once.
 */
export interface Tree {
  /** The files at these paths, in their order. */
  read(paths: readonly string[]): Promise<TreeFile[]>;
  /** What each search finds. The service holds no file until it is asked for, so a search names where to look. */
  search(searches: readonly TreeSearch[]): Promise<TreeFile[][]>;
}
