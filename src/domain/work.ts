/** The kinds of job. A job's key is its kind, a colon, and what to look at. */
export type WorkKind = 'pull' | 'ticket' | 'commit' | 'sweep' | 'forget' | 'routine';

export type Routine = 'redeliver' | 'sweep' | 'poll-jira' | 'clean';

/** Why a job was queued. Notes wait in the key's inbox, so merging jobs loses none. */
export type Note = { delivery?: string } & (
  | { cause: 'event' | 'follow-up' | 'rerun' | 'visibility' }
  | { cause: 'sweep'; predatesInstallation: boolean }
  | { cause: 'merge-group'; sha: string }
  | { cause: 'command'; comment: { id: number; author: string; body: string; createdAt: string } }
  | { cause: 'removed'; repositories: string[] }
);

export interface Work {
  kind: WorkKind;
  subject: string;
  /** The GitHub installation that it is for, if any. */
  installation: number | null;
  note: Note;
  delaySeconds?: number;
}

export type Enqueue = (work: Work) => Promise<void>;
