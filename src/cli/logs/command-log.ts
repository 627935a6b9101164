import type { Log } from '../../domain/log.ts';
import { visible } from '../../report/text.ts';
import { createScrubber } from '../config/credentials.ts';
import { logLevelOf, type Variables } from '../config/environment.ts';

const ORDER = ['trace', 'debug', 'info', 'warn', 'error'];

/** Plain lines on stderr, and by default only warnings. It spares a short command the loading of pino. */
export function createCommandLog(env: Variables): Log {
  const scrub = createScrubber(env);
  const least = ORDER.indexOf(logLevelOf(env, 'warn'));
  const at = (level: keyof Log) => (fields: object, message: string) => {
    if (least < 0 || ORDER.indexOf(level) < least) return;
    const details = level === 'debug' || level === 'info' ? ` ${JSON.stringify(fields)}` : '';
    process.stderr.write(`${scrub(visible(`${level}: ${message}${details}`))}\n`);
  };
  return { debug: at('debug'), info: at('info'), warn: at('warn'), error: at('error') };
}
