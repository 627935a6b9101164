import { check, type Diagnosis, exitStatusOf, type Observation, ok, passed } from '../../domain/diagnosis.ts';
import { silentLog } from '../../domain/log.ts';
import { settingsSchema } from '../../domain/settings/operator.ts';
import { createScrubber } from '../config/credentials.ts';
import { dataDirOf, listenAddressOf, logLevelOf, redisUrlOf } from '../config/environment.ts';
import { type Config, loadServiceConfig, serviceVariables } from '../config/load-config.ts';
import { checkGitHub } from '../doctor/github.ts';
import { judgeDataFolder, judgeGit, judgeServers } from '../doctor/machine.ts';
import { tryModel } from '../doctor/model.ts';
import { judgeRedis } from '../doctor/redis.ts';
import { renderFindings } from '../doctor/render.ts';
import { print, printJson, progress, screen } from '../output.ts';
import { openGitHub } from '../wiring/services.ts';
import { openStorage } from '../wiring/storage.ts';
import { openSymbols } from '../wiring/symbols.ts';
import { TRACKERS, trackerSetupOf } from '../wiring/trackers.ts';

async function judgeSqlite(config: Config): Promise<Observation> {
  const { backend } = await openStorage(config, silentLog);
  await backend.store.ping().finally(() => backend.close());
  return ok('REDIS_URL is not set, so state and queue are in SQLite, for one server process.');
}

async function judgeSymbols(config: Config): Promise<Observation[]> {
  const symbols = openSymbols(config, silentLog);
  return judgeServers(await symbols.probe().finally(() => symbols.close()), config.settings.symbols.servers);
}

async function examine(): Promise<Diagnosis[]> {
  const env = serviceVariables();
  // With a broken settings file, all that does not depend on it is still checked.
  let config: Config = { env, settings: settingsSchema.parse({}) };
  const file = await check('settings', () => {
    config = loadServiceConfig(env);
    return ok('The settings are valid.');
  });
  const folder = await check('data_folder', () => judgeDataFolder(dataDirOf(env)));
  const rest = await Promise.all([
    check('server', () => {
      const { host, port } = listenAddressOf(env);
      return ok(`It listens on ${host}:${port}, and logs at level ${logLevelOf(env, 'info')}.`);
    }),
    checkGitHub(env, () => openGitHub(config)),
    ...TRACKERS.map((tracker) => tracker.doctor?.(trackerSetupOf(config), passed(file)) ?? []),
    check('storage', () => {
      const url = redisUrlOf(env);
      if (url) return judgeRedis(url);
      return passed(folder) ? judgeSqlite(config) : [];
    }),
    check('git', judgeGit),
    check('language_servers', () => judgeSymbols(config)),
    check('model', () => tryModel(config)),
  ]);
  const scrub = createScrubber(env);
  return [...file, ...folder, ...rest.flat()].map((finding) => ({ ...finding, message: scrub(finding.message) }));
}

export async function doctor({ json }: { json?: boolean }): Promise<void> {
  progress('Checking the set-up…');
  const findings = await examine();
  progress('');
  if (json) printJson({ ok: passed(findings), checks: findings.map(({ outside: _, ...finding }) => finding) });
  else print(renderFindings(findings, screen()));
  process.exitCode = exitStatusOf(findings);
}
