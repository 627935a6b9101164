import { createPrivateKey } from 'node:crypto';
import { InputError } from '../../domain/errors.ts';
import { type Variables, variable } from './environment.ts';
import { readTextFile } from './read-file.ts';

export interface AppCredentials {
  appId: number;
  privateKey: string;
}

const SECRET_NAME = /^PRIVATE_KEY$|_(?:TOKEN|SECRET|API_KEY|ACCESS_KEY|TOKEN_BEDROCK)$/;

/** Takes the key as Probot does: PEM, PEM with `\n` for line breaks, or base64 of PEM. Gives one spelling of it. */
function normaliseKey(text: string, source: string): string {
  const pem = text.includes('-----BEGIN') ? text.replaceAll('\\n', '\n') : Buffer.from(text, 'base64').toString();
  try {
    return createPrivateKey(pem).export({ type: 'pkcs8', format: 'pem' }).toString();
  } catch {
    throw new InputError(
      `${source} does not hold a private key. Use the whole .pem file from the app's settings page.`,
    );
  }
}

export function appCredentialsOf(env: Variables): AppCredentials | null {
  const id = variable(env, 'APP_ID');
  if (!id) return null;
  if (!/^[1-9]\d*$/.test(id))
    throw new InputError("APP_ID is not a number. Copy the App ID from the app's settings page.");
  const inline = variable(env, 'PRIVATE_KEY');
  const path = variable(env, 'PRIVATE_KEY_PATH');
  if (inline) return { appId: Number(id), privateKey: normaliseKey(inline, 'PRIVATE_KEY') };
  if (path) return { appId: Number(id), privateKey: normaliseKey(readTextFile(path, 'the private key'), path) };
  throw new InputError("APP_ID is set without a key. Set PRIVATE_KEY or PRIVATE_KEY_PATH to the app's .pem file.");
}

/** A last guard on whatever we print: removes every variable that is named like a secret, and anything shaped like a GitHub token. */
export function createScrubber(env: Variables): (text: string) => string {
  const secrets = Object.keys(env)
    .filter((name) => SECRET_NAME.test(name))
    .flatMap((name) => variable(env, name) ?? [])
    .filter(({ length }) => length >= 8);
  return (text) =>
    secrets
      .reduce((clean, secret) => clean.replaceAll(secret, '[secret]'), text)
      .replace(/\b(gh[pousr]_|github_pat_)[\w.-]{16,}/g, '[secret]')
      .replace(/(:\/\/[^\s/:@"]{0,200}:)[^\s/@"]{1,500}@/g, '$1[secret]@');
}
