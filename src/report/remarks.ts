import type { QualityRule, TicketGrade } from '../domain/ticket.ts';

/** Something to tell a ticket's author. */
export interface Remark {
  /** Null for the ticket as a whole, or for an unfilled item, which is no criterion. */
  criterion: number | null;
  /** Null for a model's proposal. */
  rule: QualityRule | null;
  text: string;
}

/** Each issue with its repair, then any proposals. A grade's first recommendations belong to its issues, in order. */
export function remarksOf({ issues, recommendations }: TicketGrade): Remark[] {
  return recommendations.map((recommendation, index) => {
    const [, number, advice = ''] = /^(?:Criterion (\d+): )?(.*)/s.exec(recommendation) ?? [];
    const issue = issues[index];
    return {
      criterion: number ? Number(number) : null,
      rule: issue?.rule ?? null,
      text: issue ? `${issue.message} ${advice}` : advice,
    };
  });
}
