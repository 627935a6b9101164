import type { Model } from './model.ts';

/** Written by `npm run bench:accuracy -- --fit`. */
export const MODEL: Model = {
  stated: {
    bias: -3.64,
    criteria: 4.54,
    namesLacking: -4.06,
    titleFocus: 2.58,
    storyPhrases: 1.63,
    newSymbolsSpoken: 3.32,
    newWordsSpoken: 3.21,
    namesUnchanged: -4.2,
    placesUntouched: -1.62,
  },
  prose: {
    bias: 0.77,
    focus: 4.76,
    titleSpread: 5.17,
    filesSpoken: 3.96,
    placesUntouched: -2.16,
    size: -0.61,
  },
  alone: {
    bias: -1.04,
    together: 11.48,
    ownHeld: -1.48,
    nameLacking: -2.33,
    size: -0.05,
  },
  support: {
    bias: -1.17,
    ownHeld: 4.2,
    placesTouched: 2.64,
    namesUnseen: -0.97,
    subjectChanged: 3.53,
    onlyRemoves: -2.29,
    substance: 0.55,
  },
};
