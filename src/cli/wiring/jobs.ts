import { pullJob } from '../../jobs/pull/pull-job.ts';
import type { JobTable } from '../../jobs/run-job.ts';
import { ticketJob } from '../../jobs/ticket/ticket-job.ts';
import { commitJob } from '../../jobs/upkeep/commit-job.ts';
import { forgetJob } from '../../jobs/upkeep/forget-job.ts';
import { routineJob } from '../../jobs/upkeep/routine-job.ts';
import { routinesOf } from '../../jobs/upkeep/routines.ts';
import { sweepJob } from '../../jobs/upkeep/sweep-job.ts';
import { visibilityJob } from '../../jobs/upkeep/visibility-job.ts';
import type { connect } from './services.ts';

export function jobsOf(services: ReturnType<typeof connect>): JobTable {
  return {
    pull: (task, log) => pullJob({ ...services, log }, task),
    ticket: (task, log) => ticketJob({ ...services, log }, task),
    commit: (task) => commitJob(services, task),
    sweep: (task) => sweepJob(services, task),
    visibility: (task) => visibilityJob(services, task),
    forget: (task, log) => forgetJob({ ...services, log }, task),
    routine: (task, log) => routineJob(routinesOf(services), services.state.routines, task, log),
  };
}
