import type { Socket } from 'node:net';
import { pathToFileURL } from 'node:url';
import { createMessageConnection, type MessageConnection, StreamMessageReader } from 'vscode-jsonrpc/node';
import type { InitializeResult } from 'vscode-languageserver-protocol';
import { messageOf } from '../../domain/errors.ts';
import type { ParsedFile } from '../../domain/symbol.ts';
import { languageId } from '../languages/index.ts';
import type { Language } from '../languages/language.ts';
import { asShortLine } from '../limits.ts';
import { PREPARE_NOTIFICATION } from '../outline/protocol.ts';
import { documentOf } from '../positions.ts';
import { type Fault, ServerFailure } from './failure.ts';
import { answerRequests, initializeParams } from './handshake.ts';
import { BatchingWriter } from './message-writer.ts';
import { launch, type ServerProcess } from './server-process.ts';
import type { ServerSpec } from './server-spec.ts';

const GOODBYE_MS = 1000;

/** A server's heap grows to fit its largest file and never shrinks. */
const WEARING_LENGTH = 1_000_000;

/** A server that holds several files is given up after two looks, this far apart, that find no new output. */
const LOOK_MS = 1000;

interface Session {
  encoding: string;
  version: string;
}

/** One running server. Any failure is its last. */
export class LanguageServer {
  private readonly process: ServerProcess;
  private readonly folderUri: string;
  private readonly connection: MessageConnection;
  private readonly session: Promise<Session>;
  private failure: ServerFailure | null = null;
  /** How to reject each call that is under way. */
  private readonly calls = new Set<(failure: ServerFailure) => void>();
  private looking: NodeJS.Timeout | undefined;
  private stopped: Promise<void> | null = null;
  private worn = false;
  private revision = 0;

  constructor(
    private readonly spec: ServerSpec,
    private readonly timeoutMs: number,
  ) {
    this.process = launch(spec.launch());
    this.folderUri = pathToFileURL(this.process.folder).href;
    const { child } = this.process;
    child.on('error', (error: NodeJS.ErrnoException) =>
      this.fail('start', `could not start (${error.code}). Install it, or correct symbols.servers`),
    );
    child.on('exit', (code, signal) => this.fail('exited', `ended unexpectedly (${signal ?? `status ${code}`})`));
    const reader = new StreamMessageReader(child.stdout);
    // The reader's timer for half a message would repeat for ever after a crash.
    reader.partialMessageTimeout = 0;
    reader.onError(() => this.fail('bad-reply', 'sent something that is not LSP'));
    this.connection = createMessageConnection(reader, new BatchingWriter(child.stdin));
    this.session = this.initialize();
    // A server that was only warmed has no caller yet to take its failure.
    this.session.catch(() => {});
  }

  get usable(): boolean {
    return !this.failure && !this.worn;
  }

  version(): Promise<string> {
    return this.guarded(async () => (await this.session).version);
  }

  /** Only our own server knows this hint, and it takes it even before the handshake has ended. */
  prepare(language: Language): void {
    if (!this.spec.builtIn || this.failure) return;
    this.connection.sendNotification(PREPARE_NOTIFICATION, { languageId: languageId(language) }).catch(() => {});
  }

  read(language: Language, text: string, withFacts: boolean): Promise<ParsedFile> {
    this.worn ||= text.length > WEARING_LENGTH;
    return this.guarded(async () => {
      const { encoding } = await this.session;
      const version = ++this.revision;
      // Never the real name: `setup.py` or `build.rs` could mean something to a server. Ours may hold several files.
      const uri = `${this.folderUri}/document${this.spec.builtIn ? version : ''}${language.files[0]}`;
      const textDocument = { uri, languageId: languageId(language), version, text };
      if (this.calls.size > 1) this.watchProgress();
      await this.connection.sendNotification('textDocument/didOpen', { textDocument });
      const ask = (method: string, params = {}) =>
        this.connection.sendRequest(method, { textDocument: { uri }, ...params });
      const reading = await this.spec.read({ language, source: documentOf(text), encoding, withFacts, ask });
      await this.connection.sendNotification('textDocument/didClose', { textDocument: { uri } });
      return reading;
    });
  }

  stop(): Promise<void> {
    this.stopped ??= this.shutDown();
    return this.stopped;
  }

  private async shutDown(): Promise<void> {
    if (!this.spec.builtIn && !this.failure && this.calls.size === 0) {
      const goodbye = async () => {
        await this.session;
        await this.connection.sendRequest('shutdown');
        await this.connection.sendNotification('exit');
        await new Promise((resolve) => this.process.child.once('exit', resolve));
      };
      await this.guarded(goodbye, GOODBYE_MS).catch(() => {});
    }
    this.fail('closed', 'was shut down');
    this.connection.dispose();
    await this.process.kill();
  }

  private async initialize(): Promise<Session> {
    const workspace = { name: 'workspace', uri: this.folderUri };
    answerRequests(this.connection, workspace);
    this.connection.listen();
    const reply = await this.connection.sendRequest<InitializeResult | null>('initialize', initializeParams(workspace));
    if (!reply?.capabilities?.documentSymbolProvider) {
      throw this.fail('unsupported', 'does not offer document symbols. Name another in symbols.servers');
    }
    await this.connection.sendNotification('initialized', {});
    // `offsetEncoding` is how clangd said it before LSP 3.17.
    const encoding = reply.capabilities.positionEncoding ?? reply.offsetEncoding ?? 'utf-16';
    return { encoding: String(encoding), version: String(reply.serverInfo?.version ?? '') };
  }

  /** A file that hangs the parser must not keep those behind it waiting for its time-out. */
  private watchProgress(): void {
    let seen = -1;
    const look = () => {
      const { bytesRead } = this.process.child.stdout as Socket;
      if (this.calls.size < 2) this.looking = void clearInterval(this.looking);
      else if (bytesRead === seen) this.fail('timeout', 'is stuck');
      seen = bytesRead;
    };
    // Output that waited while our own thread was busy is read before the immediate runs.
    this.looking ??= setInterval(() => setImmediate(look), LOOK_MS).unref();
  }

  private fail(fault: Fault, what: string): ServerFailure {
    const isShared = this.calls.size > 1 && fault !== 'closed';
    this.failure ??= new ServerFailure(isShared ? 'shared' : fault, this.spec.name, what);
    for (const reject of this.calls) reject(this.failure);
    return this.failure;
  }

  private async guarded<T>(work: () => Promise<T>, timeoutMs = this.timeoutMs): Promise<T> {
    if (this.failure) throw this.failure;
    const timer = setTimeout(() => this.fail('timeout', `gave no answer in ${timeoutMs / 1000} s`), timeoutMs);
    let interrupt = (_: ServerFailure): void => {};
    try {
      return await new Promise<T>((resolve, reject) => {
        interrupt = reject;
        this.calls.add(reject);
        work().then(resolve, reject);
      });
    } catch (error) {
      throw this.fail('bad-reply', `gave a bad reply: ${asShortLine(messageOf(error), 200)}`);
    } finally {
      clearTimeout(timer);
      this.calls.delete(interrupt);
    }
  }
}
