import { Refusal } from '../../handlers/http/reply.ts';
import { readManifest } from './manifest.ts';

const WEBHOOK_PATH = '/api/github/webhooks';

/** What the browser posts to GitHub, and where. */
export interface Application {
  action: string;
  manifest: string;
  webhookUrl: string;
}

function publicAddressOf(text: string, githubUrl: string): string {
  const url = URL.canParse(text) ? new URL(text) : null;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.search)
    throw new Refusal(400, 'That is no public address. Go back, and write it like https://pr-agent.example.com.');
  if (githubUrl === 'https://github.com' && /^(localhost|127(\.\d+){3}|\[::1\])$/.test(url.hostname))
    throw new Refusal(400, 'GitHub cannot reach localhost. Go back, and give the address of a tunnel or a proxy.');
  return url.origin + url.pathname.replace(/\/$/, '').replace(new RegExp(`${WEBHOOK_PATH}$`), '');
}

/** From the first page's answers: `address`, `organisation` and `state`. */
export function applicationOf(answers: URLSearchParams, githubUrl: string, callbackUrl: string): Application {
  const address = publicAddressOf(answers.get('address')?.trim() ?? '', githubUrl);
  const organisation = answers.get('organisation')?.trim() ?? '';
  if (!/^[\w-]{0,100}$/.test(organisation))
    throw new Refusal(400, "That is no organisation's name. Go back, and write it as in its address, like acme.");
  const owner = organisation ? `/organizations/${organisation}` : '';
  const webhookUrl = address + WEBHOOK_PATH;
  const manifest = { ...readManifest(), url: address, hook_attributes: { url: webhookUrl }, redirect_url: callbackUrl };
  return {
    action: `${githubUrl}${owner}/settings/apps/new?state=${answers.get('state')}`,
    manifest: JSON.stringify(manifest),
    webhookUrl,
  };
}
