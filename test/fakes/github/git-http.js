import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { buffer } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import { authorize, canSee } from './accounts.js';
import { GIT_ENV } from './git-store.js';
import { found, Refusal } from './replies.js';

const ROUTE = /^\/([^/]+\/[^/]+?)(?:\.git)?\/(info\/refs|git-upload-pack)$/;

// Protocol 2 advertises only capabilities, which are the same for every repository.
let capabilities;

/** Git's smart HTTP protocol, for fetching only. */
export async function serveGit({ github, caller, path, query, headers, raw }) {
  const [, name, step] = ROUTE.exec(path) ?? [];
  if (!name || (step === 'info/refs' && query.service !== 'git-upload-pack')) return null;
  const repository = github.repository(name);
  if (caller.kind === 'anonymous' && !canSee(caller, repository)) {
    throw new Refusal(401, 'Requires authentication', { 'www-authenticate': 'Basic realm="GitHub"' });
  }
  found(canSee(caller, repository));
  authorize(caller, repository, 'contents', 'read');

  const protocol = headers['git-protocol'] ?? '';
  const run = (options, input) => uploadPack(repository.git.directory, protocol, options, input);
  if (step === 'git-upload-pack') {
    return reply('result', await run([], headers['content-encoding'] === 'gzip' ? gunzipSync(raw) : raw));
  }
  if (protocol.includes('version=2')) {
    capabilities ??= await run(['--advertise-refs']);
    return reply('advertisement', capabilities);
  }
  const banner = Buffer.from('001e# service=git-upload-pack\n0000');
  return reply('advertisement', Buffer.concat([banner, await run(['--advertise-refs'])]));
}

function reply(kind, body) {
  return { status: 200, headers: { 'content-type': `application/x-git-upload-pack-${kind}` }, body };
}

async function uploadPack(directory, protocol, options, input) {
  const git = spawn('git', ['upload-pack', '--stateless-rpc', ...options, directory], {
    env: { ...GIT_ENV, GIT_PROTOCOL: protocol },
    stdio: ['pipe', 'pipe', 'ignore'],
  });
  // Git may refuse a request before reading all of it, and says why in its output.
  git.stdin.on('error', () => {}).end(input);
  const [output] = await Promise.all([buffer(git.stdout), once(git, 'close')]);
  return output;
}
