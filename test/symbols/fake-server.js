// A language server whose symbols are the words after `def `. It misbehaves as its folder's `behaviour` file says.
import { spawn } from 'node:child_process';
import { appendFileSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createMessageConnection } from 'vscode-jsonrpc/node';

const folder = process.argv[2];
const behaviour = () => JSON.parse(readFileSync(join(folder, 'behaviour'), 'utf8'));
const record = (event, fields) =>
  appendFileSync(join(folder, 'events'), `${JSON.stringify({ event, pid: process.pid, ...fields })}\n`);
const never = new Promise(() => {});

const LENGTHS = {
  'utf-8': (text) => Buffer.byteLength(text),
  'utf-32': (text) => [...text].length,
};

function symbolsOf(text, uri, { encoding, flat }) {
  const lengthOf = LENGTHS[encoding] ?? (({ length }) => length);
  return text.split('\n').flatMap((content, line) =>
    [...content.matchAll(/def (\p{L}+)/gu)].map(({ 0: all, 1: name, index }) => {
      const at = (offset) => ({ line, character: lengthOf(content.slice(0, offset)) });
      const range = { start: at(index), end: at(content.length) };
      const selectionRange = { start: at(index + 4), end: at(index + all.length) };
      return flat ? { name, kind: 12, location: { uri, range } } : { name, kind: 12, range, selectionRange };
    }),
  );
}

const FAULTS = {
  die: () => process.exit(7),
  hang: () => never,
  spin() {
    for (;;);
  },
  noise() {
    process.stdout.write('Welcome!\r\n\r\n');
    return never;
  },
  'broken JSON'() {
    process.stdout.write('Content-Length: 5\r\n\r\n{nope');
    return never;
  },
  'half a message'() {
    process.stdout.write('Content-Length: 500\r\n\r\n{"id"', () => process.exit(0));
    return never;
  },
  error() {
    throw new Error('internal\nerror');
  },
};

const connection = createMessageConnection(process.stdin, process.stdout);
let text = '';

connection.onRequest('initialize', () => {
  const { atStart, capabilities, encoding, version } = behaviour();
  if (atStart) return FAULTS[atStart]();
  return {
    capabilities: capabilities ?? { documentSymbolProvider: true, positionEncoding: encoding },
    serverInfo: { name: 'fake', version },
  };
});
connection.onNotification('textDocument/didOpen', ({ textDocument }) => {
  text = textDocument.text;
});
connection.onRequest('textDocument/documentSymbol', async ({ textDocument: { uri } }) => {
  const now = behaviour();
  record('read', { text, uri });
  for (const [method, params] of now.asks ?? []) {
    const answer = await connection.sendRequest(method, params).catch(({ code }) => ({ code }));
    record('answer', { method, answer });
  }
  if (text.includes('stuck')) return never;
  while (behaviour().hold) await new Promise((resolve) => setTimeout(resolve, 20));
  if (now.fault) return FAULTS[now.fault]();
  return 'reply' in now ? now.reply : symbolsOf(text, uri, now);
});
connection.onRequest('shutdown', () => record('shutdown'));
connection.onNotification('exit', () => behaviour().stubborn || process.exit(0));

if (behaviour().stubborn) {
  process.on('SIGTERM', () => {});
  setInterval(() => {}, 1000);
  record('helper', { pid: spawn('sleep', ['600'], { stdio: 'ignore' }).pid });
}
record('start', { env: process.env, folder: process.cwd(), files: readdirSync('.') });
connection.listen();
