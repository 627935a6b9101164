import type { MatchWeights } from './chance.ts';

/** Written by `npm run bench:accuracy -- --fit`. */
export const WEIGHTS: MatchWeights = {
  stated: {
    bias: -3.97,
    criteria: 5.5,
    namesLacking: -5.28,
    titleFocus: 2.47,
    storyPhrases: 1.62,
    newSymbolsSpoken: 3.46,
    newWordsSpoken: 3.38,
    namesUnchanged: -4.41,
    placesUntouched: -1.62,
    valuesFound: 3,
  },
  prose: {
    bias: 0.98,
    focus: 5.26,
    titleSpread: 5.35,
    filesSpoken: 3.74,
    placesUntouched: -2.15,
    size: -0.67,
  },
  alone: {
    bias: -1.18,
    together: 11.62,
    ownHeld: -1.47,
    nameLacking: -2.3,
    size: -0.02,
  },
  support: {
    bias: -1.25,
    ownHeld: 4.08,
    placesTouched: 3.01,
    namesUnseen: -0.96,
    subjectChanged: 3.47,
    onlyRemoves: -4.05,
    substance: 0.56,
  },
};
