import type { Connection } from './connection.ts';

/** Tells our own comments and check runs from other people's. */
export interface Identity {
  /** `appId` is the app that it was written through, where GitHub says. */
  wrote(writer: { login: string; isBot: boolean; appId: number | null }): Promise<boolean>;
  runsAs(app: { id: number; slug?: string }): Promise<boolean>;
}

/** What each group of a repository's methods works with. */
export interface RepositoryScope {
  name: string;
  webUrl: string;
  api: Connection;
  self: Identity;
  /** The repository's route, followed by `rest`. */
  path(rest?: string): string;
}
