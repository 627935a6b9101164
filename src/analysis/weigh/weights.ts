import type { Model } from './model.ts';

/** Written by `npm run bench:accuracy -- --fit`. */
export const MODEL: Model = {
  fit: {
    bias: 1.46,
    criteria: 6.09,
    titleInNames: 2.88,
    storyPhrases: 1.23,
    explained: 1.62,
    namesAbsent: -0.62,
    placesUntouched: -0.92,
    size: -0.91,
  },
  support: {
    bias: 3.43,
    together: -1.08,
    phrases: 1.65,
    lacking: -2.67,
    placesUntouched: -1.55,
  },
};
