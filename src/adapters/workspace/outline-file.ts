import { InputError } from '../../domain/errors.ts';
import type { Outline, SymbolSource } from '../../domain/symbol.ts';
import { decodeSource, joinLines } from '../git/files/decode-source.ts';
import { readSource } from './read-source.ts';
import type { Workspace } from './workspace.ts';

/** What `pr-agent symbols --json` and the MCP tool give for one file. */
export interface FileOutline extends Pick<Outline, 'language' | 'source' | 'incomplete' | 'symbols'> {
  file_path: string;
  next_cursor: string | null;
}

export interface FileRequest {
  path: string;
  ref?: string | undefined;
  useCache?: boolean | undefined;
}

const [LF, CR] = [10, 13];

export async function outlineFile(
  symbols: SymbolSource,
  workspace: Workspace,
  request: FileRequest,
): Promise<FileOutline> {
  const { path, bytes } = await readSource(workspace, request.path, request.ref);
  // To an editor, unlike git, a file with only carriage returns has lines.
  const lines = decodeSource(
    bytes.includes(LF) || bytes.includes(0) ? bytes : Buffer.from(bytes.map((byte) => (byte === CR ? LF : byte))),
  );
  if (!lines) throw new InputError(`${path} is a binary file, so it has no symbols. Name a source file.`);
  const outline = await symbols.outline({
    repository: workspace.name,
    path,
    text: joinLines(lines),
    useCache: request.useCache,
    withFacts: false,
  });
  const { language, source, incomplete } = outline;
  return { file_path: path, language, source, incomplete, next_cursor: null, symbols: outline.symbols };
}
