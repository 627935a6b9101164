import * as z from 'zod';
import { handlerOf, repositorySchema } from './handler.ts';

export const onVisibility = handlerOf(z.object({ repository: repositorySchema }), ({ repository }, context) =>
  context.enqueue('visibility', repository.full_name, { cause: 'event' }),
);
