import type { DeliveryCheck } from './check.ts';
import { flagOff } from './flag-off.ts';
import { hollowTest } from './hollow-test.ts';
import { inverted } from './inverted.ts';
import { stub } from './stub.ts';
import { unwired } from './unwired.ts';
import { value } from './value.ts';
import { wordsOnly } from './words-only.ts';

/** The first check that is sure of a flaw gives the reason, so the more basic faults come first. */
export const DELIVERY_CHECKS: readonly DeliveryCheck[] = [
  stub,
  unwired,
  flagOff,
  hollowTest,
  wordsOnly,
  value,
  inverted,
];
