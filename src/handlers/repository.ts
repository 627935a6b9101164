import * as z from 'zod';
import { handlerOf, repositorySchema } from './handler.ts';

export const onVisibility = handlerOf(z.object({ repository: repositorySchema }), ({ repository }, desk) =>
  desk.queue('visibility', repository.full_name, { cause: 'event' }),
);
