import { at, listIn } from '../../tickets/json.ts';
import { unexpected } from './failures.ts';
import type { JiraApi } from './settings.ts';

// Automation can write entries without end, and each hundred costs a request.
const MOST_ENTRIES = 5000;

/** Cloud sends at most 100 changelog entries with an issue. An earlier key or a reopening may be among the rest. */
export async function withWholeChangelog(api: JiraApi, key: string, issue: object): Promise<object> {
  const total = Number(at(issue, 'changelog', 'total') ?? 0);
  if (total <= listIn(at(issue, 'changelog', 'histories')).length) return issue;
  const histories: unknown[] = [];
  const first = Math.max(0, total - MOST_ENTRIES);
  while (first + histories.length < total) {
    const values = at(await api.changelog(key, first + histories.length), 'values');
    if (!Array.isArray(values)) throw unexpected(`read the history of ${key}`);
    if (values.length === 0) break;
    histories.push(...values);
  }
  return { ...issue, changelog: { histories } };
}
