import all from './jest.config.js';

// The tests of the folders that do no I/O, and of the handlers. They need no Redis and start no server.
export default {
  ...all,
  roots: ['analysis', 'handlers', 'jobs/decide', 'jobs/markers', 'report', 'tickets'].map(
    (name) => `<rootDir>/test/${name}`,
  ),
};
