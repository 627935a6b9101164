import type { ProseFit, StatedFit } from './fit.ts';
import type { AloneFeatures, DeliveryFeatures, SupportFeatures } from './support.ts';

export type Weights<Features> = Record<keyof Features | 'bias', number>;

/** Logistic regressions. `bench/accuracy/run.js --fit` writes their weights. */
export interface MatchWeights {
  /** Is this the ticket's change at all? */
  stated: Weights<StatedFit>;
  prose: Weights<ProseFit>;
  /** Is it this criterion's change, whatever the others say? */
  alone: Weights<AloneFeatures>;
  /** If it is, does it hold this criterion? */
  support: Weights<SupportFeatures>;
  /** If it does and passes the checks, is it right? */
  delivery: Weights<DeliveryFeatures>;
}

export function chanceOf<Name extends string>(
  features: Record<Name, number>,
  by: Record<NoInfer<Name> | 'bias', number>,
): number {
  const names = Object.keys(features) as Name[];
  return 1 / (1 + Math.exp(-names.reduce((sum, name) => sum + features[name] * by[name], by.bias)));
}
