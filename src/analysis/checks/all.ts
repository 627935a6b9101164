import type { DeliveryCheck } from './check.ts';

/** The first check that is sure of a flaw gives the reason, so the more basic faults come first. */
export const DELIVERY_CHECKS: readonly DeliveryCheck[] = [];
