export function sampleReport(changes = {}) {
  return {
    key: 'SHOP-1',
    grade: {
      quality_score: 81,
      confidence: 0.9,
      criteria: [
        { id: 'a', number: 1, text: 'Codes ignore letter case', origin: 'stated' },
        { id: 'b', number: 2, text: 'Checkout is fast', origin: 'stated' },
      ],
      issues: [{ rule: 'unmeasurable', criterion: 2, message: '"fast" has no number to check against.' }],
      recommendations: ['Criterion 2: Give a limit.'],
    },
    pulls: [
      {
        key: 'acme/shop#12',
        url: 'https://github.com/acme/shop/pull/12',
        state: 'open',
        commitSha: 'a1b2c3d4e5f6',
        score: 50,
        met: 1,
        counted: 2,
      },
    ],
    lacking: [{ number: 2, text: 'Checkout is fast', status: 'missing' }],
    ...changes,
  };
}
