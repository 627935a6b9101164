import { type DeliveryCheck, worstOf } from './check.ts';
import { compareBound } from './inverted/bounds.ts';
import { compareFilter, compareGuard } from './inverted/negation.ts';
import { compareOrder } from './inverted/order.ts';
import { compareRoles } from './inverted/roles.ts';

/** A comparison, a negation or an order is the opposite of the criterion's. */
export const inverted: DeliveryCheck = {
  appliesTo: ['behaviour', 'prohibition'],
  inspect: (located) =>
    worstOf([
      ...located.parsed.quantities.map((quantity) => compareBound(quantity, located)),
      compareFilter(located),
      compareGuard(located),
      compareOrder(located),
      compareRoles(located),
    ]),
};
