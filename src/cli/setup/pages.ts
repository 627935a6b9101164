import { PROVIDERS } from '../../domain/model.ts';
import type { Reply } from '../../handlers/http/reply.ts';
import type { Application } from './application.ts';
import { readManifest } from './manifest.ts';

const escaped = (text: string): string => text.replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);

function page(title: string, content: string): Reply {
  const body = `<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width">
<meta name="referrer" content="strict-origin">
<title>${title}</title>
<style>
  body { font: 16px/1.5 system-ui, sans-serif; max-width: 38rem; margin: 3rem auto; padding: 0 1rem; }
  label { font-weight: 600; }
  input { display: block; box-sizing: border-box; width: 100%; }
  input, button { font: inherit; padding: 0.4rem 0.8rem; }
</style>
<h1>${title}</h1>
${content}
</html>`;
  return { status: 200, body, headers: { 'content-type': 'text/html; charset=utf-8' } };
}

export function questionsPage(state: string, tunnel: string): Reply {
  return page(
    'Register the GitHub App',
    `<form action="/review">
<input type="hidden" name="state" value="${state}">
<p><label>Public address <input name="address" type="url" required placeholder="https://pr-agent.example.com"></label>
GitHub sends its webhooks there. To try the app on this machine, run <code>${escaped(tunnel)}</code>
and paste the address that it prints.
<p><label>Organisation <input name="organisation" placeholder="acme"></label>
The owner of your repositories. Leave it empty for your personal account.
<p><label>Model judge <input name="model" placeholder="anthropic/MODEL-NAME"></label>
Optional. A model can read the logic of a change, and <strong>code and tickets are then sent to it</strong>.
Write PROVIDER/NAME, where the provider is one of ${PROVIDERS.join(', ')}. Its key belongs in <code>.env</code>.
<p><button>Next</button>
</form>`,
  );
}

export function reviewPage({ action, manifest, webhookUrl }: Application): Reply {
  const permissions = Object.entries(readManifest().default_permissions).map(
    ([name, level]) => `<li>${name.replaceAll('_', ' ')}: ${level}`,
  );
  return page(
    'Create the app on GitHub',
    `<p>It will send webhooks to <code>${escaped(webhookUrl)}</code>, and ask for these permissions:
<ul>${permissions.join('')}</ul>
<p>On the next page, give it a name that no other app has.
<form method="post" action="${escaped(action)}">
<input type="hidden" name="manifest" value="${escaped(manifest)}">
<button>Continue on GitHub</button>
</form>`,
  );
}

export function donePage(installUrl: string): Reply {
  return page(
    'The app is registered',
    `<p>Its credentials are in <code>.env</code>, and the server is starting.
<p><a href="${escaped(installUrl)}">Install it on your repositories</a>, then open a pull request.`,
  );
}
