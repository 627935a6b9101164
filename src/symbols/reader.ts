import { createHash } from 'node:crypto';
import { messageOf } from '../domain/errors.ts';
import type { Outline, ParsedFile } from '../domain/symbol.ts';
import type { SymbolCache } from './cache/symbol-cache.ts';
import { languageId } from './languages/index.ts';
import type { Language } from './languages/language.ts';
import { ServerFailure } from './lsp/failure.ts';
import type { LanguageServer } from './lsp/language-server.ts';
import type { ServerSpec } from './lsp/server-spec.ts';
import type { ServerPool } from './pool.ts';
import { completeWithOutline } from './servers/complete-with-outline.ts';
import { outlineServer } from './servers/outline-server.ts';

export interface FileToRead {
  repository: string;
  language: Language;
  text: string;
  useCache: boolean;
  withFacts: boolean;
}

/** The outline server reads this many characters in about a tenth of a second. */
const BRIEF_LENGTH = 100_000;

/** Gets one file's outline from one server, or from what that server said of the same text before. */
export class OutlineReader {
  private readonly fileVersions = new Map<ServerSpec, string>();
  private readonly statedVersions = new Map<ServerSpec, Promise<string>>();

  constructor(
    private readonly pool: ServerPool,
    private readonly cache: SymbolCache,
    private readonly shareCache: boolean,
  ) {}

  async read(spec: ServerSpec, job: FileToRead): Promise<Outline> {
    const language = job.language.name;
    const cached = job.useCache && this.cache.get(await this.keyOf(spec, job));
    if (cached) return { language, source: 'cache', ...cached };
    const reading = await this.ask(spec, job);
    // A server that is not ready may well answer with nothing.
    const trusted = spec.builtIn || reading.symbols.length > 0;
    if (job.useCache && trusted) this.cache.put(await this.keyOf(spec, job), reading);
    return { language, source: 'lsp', ...reading };
  }

  private async ask(spec: ServerSpec, job: FileToRead): Promise<ParsedFile> {
    const { repository, language, text } = job;
    const read = async (server: LanguageServer): Promise<ParsedFile> => {
      // A restart may have brought an upgrade.
      if (!spec.builtIn) this.statedVersions.set(spec, Promise.resolve(await server.version()));
      return server.read(language, text, job.withFacts);
    };
    const brief = spec.builtIn && text.length <= BRIEF_LENGTH;
    const reading = await this.pool.use({ spec, language: language.name, repository }, read, brief);
    return spec.builtIn || !language.reader
      ? reading
      : completeWithOutline(reading, await this.ask(outlineServer, job));
  }

  private async keyOf(spec: ServerSpec, job: FileToRead): Promise<string> {
    const { language, repository, text } = job;
    const versions = [this.fileVersion(spec)];
    if (!spec.builtIn) versions.push(this.fileVersion(outlineServer), await this.statedVersion(spec, job));
    const scope = JSON.stringify([
      this.shareCache ? '' : repository,
      languageId(language),
      spec.name,
      versions,
      job.withFacts,
    ]);
    return createHash('sha256').update(scope).update(text).digest('base64');
  }

  private fileVersion(spec: ServerSpec): string {
    try {
      const version = this.fileVersions.get(spec) ?? spec.version();
      this.fileVersions.set(spec, version);
      return version;
    } catch (error) {
      throw new ServerFailure(
        'start',
        spec.name,
        `is not fully installed. Install pr-agent again (${messageOf(error).split('\n')[0]})`,
      );
    }
  }

  private statedVersion(spec: ServerSpec, { language, repository }: FileToRead): Promise<string> {
    const known = this.statedVersions.get(spec);
    if (known) return known;
    const asked = this.pool.use({ spec, language: language.name, repository }, (server) => server.version());
    this.statedVersions.set(spec, asked);
    asked.catch(() => this.statedVersions.delete(spec));
    return asked;
  }
}
