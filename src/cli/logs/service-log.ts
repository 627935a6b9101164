import { type Logger, pino } from 'pino';
import { createScrubber } from '../config/credentials.ts';
import { logLevelOf, type Variables } from '../config/environment.ts';

/** JSON lines on stderr. */
export function createServiceLog(env: Variables): Logger {
  const scrub = createScrubber(env);
  return pino(
    {
      level: logLevelOf(env, 'info'),
      formatters: { level: (level) => ({ level }) },
      timestamp: pino.stdTimeFunctions.isoTime,
    },
    { write: (line) => void process.stderr.write(scrub(line)) },
  );
}
