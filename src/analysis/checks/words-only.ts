import { type DeliveryCheck, worstOf } from './check.ts';
import { idleField } from './words-only/fields.ts';
import { logsInItsPlace } from './words-only/logs.ts';
import { ignoredParameter, onlyMentioned, unreadConstant } from './words-only/names.ts';

/** The match is in a log line, a name or a sentence, and nothing acts on it. */
export const wordsOnly: DeliveryCheck = {
  appliesTo: ['behaviour', 'prohibition'],
  inspect: (located) =>
    worstOf([
      unreadConstant(located),
      logsInItsPlace(located),
      ignoredParameter(located),
      idleField(located),
      onlyMentioned(located),
    ]),
};
