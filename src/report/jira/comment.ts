import type { TicketReport } from '../../domain/ticket-report.ts';
import { type AdfDocument, toAdf } from './adf.ts';
import { type Block, blocksOf } from './model.ts';
import { toWiki } from './wiki.ts';

const SIZE_LIMIT = 32_767;

/** Measured as it is sent, which is never less than what Jira counts. */
function fitted<Body>(report: TicketReport, write: (blocks: Block[]) => Body): Body {
  let most = Math.max(report.grade.recommendations.length, report.pulls.length, report.lacking.length);
  for (; ; most = Math.floor(most * 0.8)) {
    const body = write(blocksOf(report, most));
    if (most === 0 || JSON.stringify(body).length <= SIZE_LIMIT) return body;
  }
}

export function adfComment(report: TicketReport): AdfDocument {
  return fitted(report, toAdf);
}

export function wikiComment(report: TicketReport): string {
  return fitted(report, toWiki);
}
