import type { TicketReport } from '../../domain/ticket-report.ts';

export interface JiraSettings {
  serverUrl: string;
  /** The gateway, for a scoped token. Links still use `serverUrl`. */
  apiUrl?: string;
  /** With an email it is Cloud. Without, `token` is a Data Center access token. */
  email?: string;
  token: string;
  /** Ids or names of the fields that hold criteria, in place of those found by name. */
  criteriaFields?: readonly string[];
  timeoutMs?: number;
}

export interface Property {
  key: string;
  value: unknown;
}

/** Jira's replies as they come. Failures are ServiceErrors, and no write is sent twice. */
export interface JiraApi {
  myself(): Promise<unknown>;
  fields(): Promise<unknown>;
  issue(key: string): Promise<unknown>;
  /** Cloud only, oldest first. Data Center sends the whole changelog with the issue. */
  changelog(key: string, startAt: number): Promise<unknown>;
  search(jql: string, startAt: number, nextPageToken: string | undefined): Promise<unknown>;
  comments(key: string, startAt: number): Promise<unknown>;
  addComment(key: string, report: TicketReport, properties: Property[]): Promise<unknown>;
  updateComment(key: string, id: string, report: TicketReport, properties: Property[]): Promise<unknown>;
  deleteComment(key: string, id: string): Promise<unknown>;
}
