const PROJECT = '[A-Z][A-Z0-9_]{0,254}';

export const isProjectKey = (text: string): boolean => new RegExp(`^${PROJECT}$`, 'i').test(text);

export const isTicketKey = (text: string): boolean => new RegExp(`^${PROJECT}-\\d{1,18}$`, 'i').test(text);

/** Jira takes an issue's numeric id wherever it takes a key. */
export const isIssueId = (text: string): boolean => /^\d{1,18}$/.test(text);

/** Marks such an id as Jira's in a job's key, where a webhook gave nothing else. */
export const BY_ID = 'jira-id:';
