import all from './jest.config.js';

// The tests of logic that needs no git and no language server. Verdicts on real code are tested by `npm test`.
const FOLDERS = [
  'analysis/criterion',
  'analysis/grade',
  'analysis/policy',
  'analysis/text',
  'handlers',
  'jobs/decide',
  'jobs/markers',
  'report',
  'tickets',
];

export default { ...all, roots: FOLDERS.map((name) => `<rootDir>/test/${name}`) };
