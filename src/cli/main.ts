import { CommanderError } from 'commander';
import { useProxyVariables } from '../adapters/proxy.ts';
import { InputError, messageOf, ServiceError } from '../domain/errors.ts';
import { visible } from '../report/text.ts';
import { createScrubber } from './config/credentials.ts';
import { progress, withoutRunnerCommands } from './output.ts';
import { createProgram } from './program.ts';

/** Prints one line, and returns the exit status. */
function report(error: unknown): number {
  const say = (line: string): void =>
    void process.stderr.write(`pr-agent: ${createScrubber(process.env)(withoutRunnerCommands(visible(line)))}\n`);
  progress('');
  if (error instanceof CommanderError) {
    if (error.exitCode !== 0 && error.code !== 'commander.help')
      say(`${error.message.replace(/^error: /, '')} (see --help)`);
    return error.exitCode === 0 ? 0 : 2;
  }
  if (error instanceof InputError || error instanceof ServiceError) {
    say(error.message);
    return error instanceof InputError || error.kind === 'not-found' ? 2 : 3;
  }
  const debugging = process.env.LOG_LEVEL === 'debug' && error instanceof Error;
  say(
    debugging ? (error.stack ?? error.message) : `Unexpected error: ${messageOf(error)}. LOG_LEVEL=debug shows where.`,
  );
  return 3;
}

function drained(stream: NodeJS.WriteStream): Promise<unknown> {
  return new Promise((resolve) => stream.write('', resolve));
}

// A reader that stops early, such as `head`, is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : report(error)));
// Nor is a log that cannot be written, as on a full disk: its lines are lost, and the work goes on.
process.stderr.on('error', () => {});

async function main(): Promise<void> {
  try {
    await useProxyVariables();
    await createProgram().parseAsync();
  } catch (error) {
    process.exitCode = report(error);
  }
  // A job that was handed back may still be waiting on a service, and must not keep the process alive.
  await Promise.all([drained(process.stdout), drained(process.stderr)]);
  process.exit();
}

void main();
