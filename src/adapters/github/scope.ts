import type { Connection } from './connection.ts';

export interface Writer {
  login: string;
  isBot: boolean;
  /** The app that it was written through, where GitHub says. */
  appId: number | null;
}

/** Tells our own comments and check runs from other people's. */
export interface Self {
  wrote(writer: Writer): Promise<boolean>;
  runsAs(app: { id: number; slug?: string }): Promise<boolean>;
}

/** What each group of a repository's methods works with. */
export interface Scope {
  name: string;
  api: Connection;
  self: Self;
  /** The repository's route, followed by `rest`. */
  path(rest?: string): string;
}
