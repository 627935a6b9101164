import { type ApplicationFunction, ProbotOctokit } from 'probot';
import type { Enqueue } from './domain/work.ts';
import { EVENTS } from './handlers/events.ts';
import type { HandlerContext } from './handlers/handler.ts';
import type { State } from './state/state.ts';

/** Probot asks `auth` for a new Octokit at every event. No handler calls GitHub, so all events share this one. */
export class SharedOctokit extends ProbotOctokit {
  override auth = async (): Promise<unknown> => this;
}

/** The Probot app. Each handler checks its event and stores a job; none calls GitHub. */
export function createApp(enqueue: Enqueue, { heads }: Pick<State, 'heads'>): ApplicationFunction {
  return (app) => {
    for (const [names, handle] of EVENTS) {
      app.on(names, ({ id: delivery, payload }) => {
        const installation = (payload as { installation?: { id?: number } }).installation?.id;
        const context: HandlerContext = {
          enqueue: (kind, subject, cause) => enqueue(kind, subject, { ...cause, installation, delivery }),
          pullsAt: (repository, sha) => heads.list(repository, sha),
        };
        return handle(payload, context);
      });
    }
  };
}
