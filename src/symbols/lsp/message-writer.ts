import type { Writable } from 'node:stream';
import { AbstractMessageWriter, type Message, type MessageWriter } from 'vscode-jsonrpc/node';

/** The library's writer takes two system calls for each message. This takes one for a file's text and its requests. */
export class BatchingWriter extends AbstractMessageWriter implements MessageWriter {
  private pending = '';

  constructor(private readonly stream: Writable) {
    super();
    // A failed write means that the other side has gone, which its exit or a time-out reports better.
    stream.on('error', () => {});
  }

  async write(message: Message): Promise<void> {
    const json = JSON.stringify(message);
    if (!this.pending) setImmediate(() => this.flush());
    this.pending += `Content-Length: ${Buffer.byteLength(json)}\r\n\r\n${json}`;
  }

  end(): void {
    this.flush();
    this.stream.end();
  }

  private flush(): void {
    this.stream.write(this.pending);
    this.pending = '';
  }
}
