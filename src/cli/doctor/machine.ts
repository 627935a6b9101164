import { mkdirSync, mkdtempSync, rmdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { sealedEnvironment } from '../../adapters/git/run/environment.ts';
import { runGit } from '../../adapters/git/run/spawn-git.ts';
import { failure, type Observation, ok } from '../../domain/diagnosis.ts';
import type { ServerProbe } from '../../symbols/service.ts';

export function judgeDataFolder(dir: string): Observation {
  try {
    mkdirSync(dir, { recursive: true, mode: 0o700 });
    rmdirSync(mkdtempSync(join(dir, 'doctor-')));
    return ok(`${dir} is writable.`);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    return failure(`Cannot write to ${dir} (${code}). Set PR_AGENT_DATA_DIR to a folder that this user may write to.`);
  }
}

export async function judgeGit(): Promise<Observation> {
  const said = await runGit({ gitDir: tmpdir(), env: sealedEnvironment() }, ['version']);
  const [version = 'of no known version', major, minor] = /(\d+)\.(\d+)[\d.]*\b/.exec(said.toString()) ?? [];
  const recent = Number(major) > 2 || (Number(major) === 2 && Number(minor) >= 32);
  return recent ? ok(`git ${version}.`) : failure(`This is git ${version}. Install 2.32 or later.`);
}

/** `configured` is `symbols.servers`. */
export function judgeServers(probes: readonly ServerProbe[], configured: Record<string, unknown>): Observation[] {
  const working = probes.filter(({ error }) => error === null).map(({ language }) => language);
  const faults = probes.flatMap(({ language, error }) => {
    if (error === null) return [];
    const fix =
      language in configured ? `Correct symbols.servers.${language}, or remove it.` : 'Install this package again.';
    return [failure(`The server for ${language} does not work: ${error.replace(/\.$/, '')}. ${fix}`)];
  });
  return [...(working.length ? [ok(`Servers answer for ${working.join(', ')}.`)] : []), ...faults];
}
