/** The kinds of job. A job's key is its kind, a colon, and its subject: what to look at. */
export type WorkKind = 'pull' | 'ticket' | 'commit' | 'sweep' | 'visibility' | 'forget' | 'routine';

export type Routine = 'redeliver' | 'sweep' | `poll-${string}` | 'clean';

export interface CommandComment {
  id: number;
  author: string;
  body: string;
  createdAt: string;
}

export type Cause =
  | { cause: 'event' }
  | { cause: 'follow-up' | 'rerun' | 'start' | 'workflow' }
  | { cause: 'swept'; predatesInstallation: boolean }
  | { cause: 'sweep'; since: string; installedAt: string }
  | { cause: 'merge-group'; sha: string }
  | { cause: 'command'; comment: CommandComment }
  | { cause: 'removed'; repositories: string[] };

/** Why a job was queued. Notes wait in the key's inbox, so merging jobs loses none. */
export type Note = Cause & {
  /** The GitHub installation that the job is for. */
  installation?: number;
  /** The webhook delivery behind it, for the logs. */
  delivery?: string;
};

export type Enqueue = (kind: WorkKind, subject: string, note: Note, delaySeconds?: number) => Promise<void>;

/** One run of a job. */
export interface Task {
  subject: string;
  notes: readonly Note[];
  lastAttempt: boolean;
  /** Even the last attempt ended with its worker, so the work itself may be what kills it. */
  exhausted?: boolean;
  holdsLease(): Promise<boolean>;
}

export function notesOf<C extends Note['cause']>({ notes }: Pick<Task, 'notes'>, cause: C): (Note & { cause: C })[] {
  return notes.filter((note): note is Note & { cause: C } => note.cause === cause);
}

export function wasCausedBy(task: Pick<Task, 'notes'>, cause: Note['cause']): boolean {
  return notesOf(task, cause).length > 0;
}

export function installationOf({ notes }: Task): number | undefined {
  return notes.findLast((note) => note.installation !== undefined)?.installation;
}
