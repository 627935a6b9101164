import { type DeliveryCheck, worstOf } from './check.ts';
import { compareContents } from './value/contents.ts';
import { compareDefault } from './value/defaults.ts';
import { compareFlag, flagsOf } from './value/flags.ts';
import { compareMessage } from './value/messages.ts';
import { compareNumber } from './value/numbers.ts';
import { compareStatus } from './value/status.ts';

/** A number, a unit, a status, a message, a flag or a default is not the one that the criterion spells out. */
export const value: DeliveryCheck = {
  appliesTo: ['behaviour', 'prohibition'],
  inspect(located) {
    const { quantities, messages, wording } = located.parsed;
    return worstOf([
      ...quantities.map((each) => (each.form === 'status' ? compareStatus : compareNumber)(each, located)),
      ...messages.map((message) => compareMessage(message, located)),
      ...flagsOf(wording).map((flag) => compareFlag(flag, located)),
      compareDefault(located),
      compareContents(located),
    ]);
  },
};
