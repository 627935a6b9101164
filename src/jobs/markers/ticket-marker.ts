import * as z from 'zod';
import type { PullSummary } from '../../analysis/policy/ticket-progress.ts';
import { shortHashOf } from '../../domain/hash.ts';
import type { TicketReport } from '../../domain/ticket-report.ts';
import { STATUSES } from '../../domain/verdict.ts';
import { readMarker, writeMarker } from './marker.ts';
import { type Said, saidSchema } from './publish-rule.ts';

const pullSchema: z.ZodType<PullSummary> = z.object({
  key: z.string(),
  url: z.string(),
  commitSha: z.string(),
  merge: z.object({ sha: z.string(), at: z.string() }).nullable(),
  score: z.number().nullable(),
  quiet: z.boolean(),
  rows: z.array(z.object({ id: z.string(), status: z.enum(STATUSES), carried: z.boolean() })),
});

/** The comment keeps where its pull requests stand, so that losing the state drops none of them from it. */
const markerSchema = z.object({ said: saidSchema, pulls: z.array(pullSchema) });

type TicketMarker = z.output<typeof markerSchema>;

// It needs no secret: only our own account can set the property, and a moved ticket keeps its comment.
const PLACE = 'Jira';

export function readTicketMarker(marker: string): TicketMarker | undefined {
  return readMarker(marker, markerSchema, PLACE, '')?.data;
}

/** Leaves out whatever else the pull requests carry. */
export function writeTicketMarker(data: TicketMarker): string {
  return writeMarker(markerSchema.parse(data), PLACE, '');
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
