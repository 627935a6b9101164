import type { CommentThread } from './comments.ts';
import type { Diagnosis } from './diagnosis.ts';
import { InputError } from './errors.ts';
import type { Forge } from './forge.ts';
import type { Log } from './log.ts';
import type { Settings } from './settings/operator.ts';
import type { Ticket, TicketLink } from './ticket.ts';
import type { TicketReport } from './ticket-report.ts';
import type { TreeFile } from './tree.ts';

/** A place where tickets are kept. Failures are ServiceErrors; a ticket past the limits is an InputError. */
export interface Tracker {
  /** The `source` of its tickets. It also names its webhook's path and its polling routine. */
  name: string;
  /** Whether it has the credentials that it needs. Without them, `read` says which to set. */
  connected: boolean;
  /** The key as this tracker spells it, or null if the text does not have the shape of one of its keys. */
  keyOf(text: string): string | null;
  /** Whether the settings give it this key. That decides between trackers whose keys look alike. */
  claims?(key: string): boolean;
  linking(pull: PullToLink, phrases: readonly string[]): Linking | Promise<Linking>;
  /** For tickets whose names have no shape of their own: whether it has one of this name. */
  has?(name: string, asker: Asker): Promise<boolean>;
  /** Refuses a ticket that the asking repository may not read. */
  read(key: string, asker: Asker): Promise<FetchedTicket>;
  /** The setting that would let this repository's readers see the ticket's words, or null if they already may. */
  withheldBy(ticket: Ticket, audience: Audience): string | null;
  /** Its unrestricted tickets are public, so their words may go where they cannot be withdrawn. */
  hasPublicTickets?: boolean;
  /** The keys of the tickets directly under an epic or any other parent. */
  children?(key: string): Promise<string[]>;
  webhook?: TrackerWebhook;
  polling?: { intervalSeconds: number; updatedKeys(minutes: number, log: Log): Promise<string[]> };
  comments?: TrackerComments;
}

export interface TrackerComments {
  /** False where the comment is written only when a person asks for it. */
  automatic: boolean;
  /** The ticket types that get a comment when they have no criteria. */
  askForCriteria: readonly string[];
  threadOf(ticket: Ticket): CommentThread<TicketReport>;
}

/** A repository, as the readers of what we write there. */
export interface Audience {
  name: string;
  private: boolean;
}

/** On whose behalf a ticket is read. It is empty for a person's own command. */
export interface Asker {
  repository?: string;
  installation?: number;
  files?: PullFiles;
}

/** For trackers whose tickets are files of the repository. Nothing is fetched until it is asked for. */
export interface PullFiles {
  /** The repository's `specs` setting. */
  specPatterns: readonly string[];
  /** The paths that differ, and the names at the top of the repository. Neither needs a fetch. */
  changed(): Promise<string[]>;
  topLevel(): Promise<string[]>;
  /** Every path of each commit. */
  list(): Promise<{ base: string[]; head: string[] }>;
  read(paths: readonly string[], side: 'base' | 'head'): Promise<TreeFile[]>;
}

export interface PullToLink extends Asker {
  repository: string;
  private: boolean;
  /** Absent where GitHub cannot be asked about it. */
  number?: number;
  title: string;
  body: string;
  branch: string;
  /** Each commit's whole message. */
  messages: readonly string[];
}

export interface FetchedTicket {
  ticket: Ticket;
  /** Who changed its criteria and when, where the tracker tells. Ticking a box changes none. */
  criteriaEdits: { editor: string; at: string; ownIssue: boolean }[];
}

/** How one tracker's tickets are written in text. What the words around them say is weighed in `tickets/linking`. */
export interface TicketSyntax {
  source: string;
  /** A bare number such as `#12` may be a pull request, so it takes a keyword to link it. */
  bareNumbers?: boolean;
  /** Its users expect a plain mention in a sentence to link. */
  linksInProse?: boolean;
  inLine(line: string): { key: string; start: number; end: number }[];
  inUrl(url: string): string | undefined;
  inBranch(branch: string): string[];
}

/** One tracker's part in linking one pull request. */
export interface Linking {
  /** Absent where the tracker finds its links by itself. */
  syntax?: TicketSyntax;
  /** What looks like its keys, but is of no project that the repository may read. */
  unmapped?: string[];
  /** Links that are not in the text. Asked for only where the text links nothing in any tracker. */
  fallback?(): Promise<TicketLink[]>;
  /** It would have to be asked without credentials, so a spec that fits the change takes the place of its links. */
  yieldsToSpecs?: boolean;
  /** Links to add where the text has linked another tracker's ticket. */
  alongside?(): Promise<TicketLink[]>;
  /** Completes "To link a ticket, …", unless the repository can link none of its tickets. */
  howToLink?: string;
  /** What keeps the pull request from linking, and its fix. `unmapped` is the first such key that is this tracker's. */
  obstacle?(unmapped: string | undefined): string | undefined;
}

export interface WebhookDelivery {
  /** With lower-case names, as Node gives them. */
  headers: Record<string, string | string[] | undefined>;
  url: string | undefined;
  body: Buffer;
}

export interface TrackerWebhook {
  /** The variable that holds the secret. The route is closed without it. */
  secretVariable: string;
  /** The header that identifies a delivery, for the logs. */
  deliveryHeader?: string;
  isAuthentic(delivery: WebhookDelivery, secret: string): boolean;
  /** The tickets to look at again, or null if the body should name one and does not. */
  keysIn(body: object): string[] | null;
}

export interface TrackerSetup {
  settings: Settings;
  /** An empty variable counts as unset. `address` refuses one that is no web address, and shows the example. */
  variables: { text(name: string): string | undefined; address(name: string, example: string): string | undefined };
  /** A person's own command may read any project that the token can, and not only the mapped ones. */
  readsAnyProject: boolean;
}

/** What a tracker's folder gives to the list in `cli/wiring/trackers.ts`. */
export interface TrackerKind {
  /** The variables that it reads. A secret's name ends in `_TOKEN`, `_SECRET` or `_API_KEY`, which keeps it out of logs. */
  variables?: readonly string[];
  open(setup: TrackerSetup, forge: { github: Forge; githubHost: string }): Tracker;
  /** With invalid settings, `setup` holds the defaults, and only the credentials are checked. */
  doctor?(setup: TrackerSetup, settingsAreValid: boolean): Promise<Diagnosis[]>;
}

/** Of the trackers whose keys have this shape: the one that claims it, else the first that is connected. */
export function trackerOf(trackers: readonly Tracker[], key: string): Tracker {
  const fitting = trackers.filter((tracker) => tracker.keyOf(key) !== null);
  const [claiming, rival] = fitting.filter((one) => one.claims?.(key));
  if (claiming && rival)
    throw new InputError(`The settings map ${key} under both ${claiming.name} and ${rival.name}. Remove one.`);
  const tracker = claiming ?? fitting.find((one) => one.connected) ?? fitting[0];
  if (!tracker) throw new InputError(`"${key}" is no ticket key. Write it like SHOP-142 or owner/repo#7.`);
  return tracker;
}

/** Reads a ticket from whichever tracker has it. */
export function fetchTicket(trackers: readonly Tracker[], key: string, asker: Asker = {}): Promise<FetchedTicket> {
  const tracker = trackerOf(trackers, key);
  return tracker.read(tracker.keyOf(key) ?? key, asker);
}
