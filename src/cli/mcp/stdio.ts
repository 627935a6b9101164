import { PassThrough } from 'node:stream';
import type { McpServer } from '@modelcontextprotocol/server';
import { StdioServerTransport, serveStdio } from '@modelcontextprotocol/server/stdio';
import type { Log } from '../../domain/log.ts';

/** The SDK drops open requests when its input ends. Here they are answered first, so a script can pipe them in. */
export async function serveUntilEndOfInput(factory: () => McpServer, stop: Promise<unknown>, log: Log): Promise<void> {
  const input = new PassThrough();
  const transport = new StdioServerTransport(input);
  const onerror = (error: Error) => log.warn({ cause: error.message }, 'A message on stdin was not valid MCP.');
  const server = serveStdio(factory, { transport, onerror });
  const { onmessage, onclose } = transport;
  const send = transport.send.bind(transport);
  const open = new Set<unknown>();
  const done = new Promise<void>((resolve) => {
    const settle = (id?: unknown) => {
      open.delete(id);
      if (open.size === 0 && process.stdin.readableEnded) resolve();
    };
    transport.onmessage = (message) => {
      if ('method' in message && 'id' in message && message.method !== 'subscriptions/listen') open.add(message.id);
      if ('method' in message && message.method === 'notifications/cancelled') settle(message.params?.requestId);
      onmessage?.(message);
    };
    transport.send = (message) => send(message).finally(() => 'method' in message || settle(message.id));
    transport.onclose = () => {
      onclose?.();
      resolve();
    };
    process.stdin.on('data', (chunk) => input.write(chunk)).on('error', () => resolve());
    // The last message may lack its line end.
    process.stdin.once('end', () => input.write('\n', () => setImmediate(settle)));
  });
  await Promise.race([done, stop]);
  await server.close();
}
