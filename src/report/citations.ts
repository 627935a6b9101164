import type { VerificationRecord } from '../domain/record.ts';
import { parseReference } from '../domain/reference.ts';
import type { Evidence } from '../domain/verdict.ts';
import { code, link } from './markdown-text.ts';
import { clip } from './text.ts';

export interface TableContext {
  record: VerificationRecord;
  /** Null for a local change, whose citations are not links. */
  repositoryUrl: string | null;
  /** For each withheld ticket, the setting that would show it. */
  withheld: ReadonlyMap<string, string>;
}

type Place = Pick<Evidence, 'path' | 'start_line'> & Partial<Evidence>;

export function urlOf(evidence: Place, { record, repositoryUrl }: TableContext): string | null {
  if (!repositoryUrl) return null;
  const earlier = parseReference(evidence.pr_key ?? '');
  const home = earlier ? new URL(`/${earlier.repository}`, repositoryUrl).href : repositoryUrl;
  const sha = evidence.commit_sha ?? (evidence.side === 'base' ? record.base_sha : record.commit_sha);
  const file = `${home}/blob/${sha}/${evidence.path.split('/').map(encodeURIComponent).join('/')}`;
  if (evidence.start_line === null) return file;
  // GitHub renders markup files, and their lines have anchors only in the plain view.
  const view = /\.(md|markdown|mdx|rst|adoc|asciidoc|csv|svg)$/i.test(evidence.path) ? '?plain=1' : '';
  return `${file}${view}#L${evidence.start_line}${(evidence.end_line ?? evidence.start_line) === evidence.start_line ? '' : `-L${evidence.end_line}`}`;
}

export function placeLabel({ path, start_line }: Place): string {
  return start_line === null ? path : `${path}:${start_line}`;
}

/** `path:line`, as a link where the repository has an address. */
export function placeLink(place: Place, context: TableContext): string {
  return link(code(clip(placeLabel(place), 200)), urlOf(place, context));
}
