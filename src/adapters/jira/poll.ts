import { failedWith, messageOf } from '../../domain/errors.ts';
import type { Log } from '../../domain/log.ts';
import type { Jira } from './jira.ts';

export const isSearchRefused = (error: unknown): boolean => failedWith(error, 'bad-reply', 'not-found', 'forbidden');

/** Data Center refuses a whole search for one project that is gone or hidden, so each is then searched alone. */
export async function pollProjects(jira: Jira, projects: string[], minutes: number, log: Log): Promise<string[]> {
  try {
    return await jira.updatedKeys(projects, minutes);
  } catch (error) {
    if (!isSearchRefused(error)) throw error;
    const found: string[][] = [];
    for (const project of projects) {
      try {
        found.push(await jira.updatedKeys([project], minutes));
      } catch (refusal) {
        if (!isSearchRefused(refusal)) throw refusal;
        log.warn({ project }, `${project} is not polled. Check its key in jira.projects. ${messageOf(refusal)}`);
      }
    }
    // Then no one project is at fault, and the next poll must look as far back.
    if (found.length === 0) throw error;
    return found.flat();
  }
}
