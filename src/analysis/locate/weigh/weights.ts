import type { MatchWeights } from './chance.ts';

/** Written by `npm run bench:accuracy -- --fit`. */
export const WEIGHTS: MatchWeights = {
  stated: {
    bias: -5.07,
    criteria: 6.22,
    namesLacking: -5.37,
    titleFocus: 3.54,
    storyPhrases: 1.7,
    newSymbolsSpoken: 3.64,
    newWordsSpoken: 3.22,
    namesUnchanged: -4.16,
    placesUntouched: -0.96,
    valuesFound: 3.38,
  },
  prose: {
    bias: 0.98,
    focus: 5.23,
    titleSpread: 5.32,
    filesSpoken: 3.74,
    placesUntouched: -2.14,
    size: -0.67,
  },
  alone: {
    bias: -1.83,
    together: 12.15,
    ownHeld: -1.89,
    nameLacking: -2.16,
    size: 0.09,
  },
  support: {
    bias: -1.29,
    ownHeld: 4.11,
    placesTouched: 3.03,
    namesUnseen: -0.96,
    subjectChanged: 3.47,
    onlyRemoves: -4.05,
    substance: 0.56,
  },
  delivery: {
    bias: 1.57,
    checked: 0.66,
  },
};
