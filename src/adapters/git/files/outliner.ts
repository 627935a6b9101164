import { ServiceError } from '../../../domain/errors.ts';
import type { ParsedFile, SymbolSource } from '../../../domain/symbol.ts';
import { joinLines } from './decode-source.ts';
import type { FilePair, Version } from './load-files.ts';

/** Null where the server failed. */
export type Outlines = Map<Version, ParsedFile | null>;

/** Has a change's files parsed as they are read, so that the servers work while the rest is still being decoded. */
export class Outliner {
  private readonly asked = new Map<Version, Promise<ParsedFile | null>>();

  constructor(
    private readonly repository: string,
    private readonly symbols: SymbolSource,
  ) {}

  /** Only the head is judged, so the base needs no syntax facts. */
  add({ base, head }: FilePair): void {
    if (head) this.ask(head, true);
    if (base) this.ask(base, false);
  }

  async outlines(): Promise<Outlines> {
    return new Map(
      await Promise.all([...this.asked].map(async ([version, parsed]) => [version, await parsed] as const)),
    );
  }

  private ask(version: Version, withFacts: boolean): void {
    const { path, lines } = version;
    if (this.asked.has(version) || lines.length === 0 || this.symbols.languageOf(path) === null) return;
    const request = { repository: this.repository, path, text: joinLines(lines), withFacts };
    const parsed = this.symbols.outline(request).catch((error: unknown) => {
      if (error instanceof ServiceError) return null;
      throw error;
    });
    // Nobody waits for it yet, and nobody will if git fails.
    parsed.catch(() => {});
    this.asked.set(version, parsed);
  }
}
