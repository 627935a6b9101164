import * as z from 'zod';
import type { Brief } from '../../analysis/policy/ticket-standing.ts';
import { shortHashOf } from '../../domain/hash.ts';
import type { TicketReport } from '../../domain/ticket-report.ts';
import { STATUSES } from '../../domain/verdict.ts';
import { type Said, saidSchema } from './publish-rule.ts';

const briefSchema: z.ZodType<Brief> = z.object({
  key: z.string(),
  url: z.string(),
  commitSha: z.string(),
  merge: z.object({ sha: z.string(), at: z.string() }).nullable(),
  score: z.number().nullable(),
  quiet: z.boolean(),
  rows: z.array(z.object({ id: z.string(), status: z.enum(STATUSES), carried: z.boolean() })),
});

/** The comment keeps its pull requests' standings, so that losing the state drops none of them from it. */
export const ticketMarkerSchema = z.object({ said: saidSchema, pulls: z.array(briefSchema) });

export function briefOf(standing: Brief): Brief {
  return briefSchema.parse(standing);
}

/** A ticket has no commit. Its criteria, their defects and where its pull requests stand are the question. */
export function saidOfTicket({ grade, pulls, lacking }: TicketReport): Said {
  const question = [
    grade.criteria.filter(({ origin }) => origin !== 'inferred').map(({ id }) => id),
    grade.issues.map(({ rule, criterion }) => [rule, criterion]),
    pulls.map(({ key, state, met, counted }) => [key, state, met, counted]),
    lacking.map(({ number, status }) => [number, status]),
  ];
  const { quality_score: score, confidence } = grade;
  return { commit: '', files: '', question: shortHashOf(question), rows: [], score, confidence, asked: 0 };
}
