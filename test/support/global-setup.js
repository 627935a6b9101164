import { build } from '../../scripts/build.js';

// Tests start the built command and the built outline server as real processes.
export default build;
