export default {
  roots: ['<rootDir>/test'],
  testMatch: ['**/*.test.js'],
  extensionsToTreatAsEsm: ['.ts'],
  transform: { '\\.ts$': ['@swc/jest', { jsc: { parser: { syntax: 'typescript' }, target: 'es2023' } }] },
  globalSetup: '<rootDir>/test/support/global-setup.js',
  // Most tests start real processes, each of which wants a core too.
  maxWorkers: 2,
  testTimeout: 120_000,
};
