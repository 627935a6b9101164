import type { DeliveryCheck } from './check.ts';
import { flagOff } from './flag-off.ts';
import { hollowTest } from './hollow-test.ts';
import { stub } from './stub.ts';
import { unwired } from './unwired.ts';

/** The first check that is sure of a flaw gives the reason, so the more basic faults come first. */
export const DELIVERY_CHECKS: readonly DeliveryCheck[] = [stub, unwired, flagOff, hollowTest];
