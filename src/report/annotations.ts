import type { Annotation } from '../domain/forge.ts';
import type { VerificationRecord } from '../domain/record.ts';
import { clip, visible } from './text.ts';

// GitHub takes this many in one request.
const MOST = 50;

/**
 * Marks the lines of `partial` and `contradicted` criteria. An annotation can never be removed,
 * so it gives the reason only for the tickets in `publicTickets`, and waits for the model judge.
 */
export function annotationsOf(record: VerificationRecord, publicTickets: readonly string[]): Annotation[] {
  if (record.awaitsModel) return [];
  const annotations = record.verification_result.tickets.flatMap(({ key, criteria }) =>
    criteria.flatMap(({ status, number, reason, evidence, flaw }): Annotation[] => {
      const cited = evidence.find(({ side, start_line, pr_key }) => side === 'head' && start_line !== null && !pr_key);
      const place = flaw ? { path: flaw.path, start_line: flaw.line, end_line: flaw.line } : cited;
      if ((status !== 'partial' && status !== 'contradicted') || !place?.start_line) return [];
      return [
        {
          path: place.path,
          startLine: place.start_line,
          endLine: place.end_line ?? place.start_line,
          level: status === 'partial' ? 'warning' : 'failure',
          title: `${key}: criterion ${number} is ${status === 'partial' ? 'only partly met' : 'contradicted'}`,
          message: publicTickets.includes(key)
            ? clip(visible(reason), 1000)
            : 'The Acceptance criteria check says why.',
        },
      ];
    }),
  );
  return annotations.slice(0, MOST);
}
