import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];
const INSTALL = ['apt-get', 'install', '-y', '--no-install-recommends', 'chromium'];

function findBrowser() {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return (
    process.env.CHROME_PATH || NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync)
  );
}

function installBrowser() {
  // With -n, sudo fails instead of waiting for a password.
  const asRoot = process.getuid?.() === 0 ? [] : ['sudo', '-n'];
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  for (const step of [['apt-get', 'update'], INSTALL]) {
    const [command, ...args] = [...asRoot, ...step];
    spawnSync(command, args, { env, stdio: ['ignore', 'ignore', 2] });
  }
  return findBrowser();
}

/** Starts the machine's Chromium, which it installs first if need be. */
export function launchBrowser() {
  const executablePath = findBrowser() ?? installBrowser();
  if (!executablePath)
    throw new Error(`The tests need Chromium. Set CHROME_PATH to its program, or run: sudo ${INSTALL.join(' ')}`);
  // Playwright's own flags already turn off background networking, updates and sync.
  return chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
}
