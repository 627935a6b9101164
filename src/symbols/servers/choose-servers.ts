import { InputError } from '../../domain/errors.ts';
import type { Language } from '../languages/language.ts';
import type { ServerSpec } from '../lsp/server-spec.ts';
import { configuredServer } from './configured-server.ts';
import { outlineServer } from './outline-server.ts';

/** The server of first choice for each language: the operator's, or the outline server. */
export function chooseServers(commands: Record<string, string[]>): (language: Language) => ServerSpec {
  const chosen = new Map<string, ServerSpec>();
  for (const [key, command] of Object.entries(commands)) {
    if (!command[0]) throw new InputError(`symbols.servers.${key} is empty. Give a command, as [gopls].`);
    chosen.set(key.replace(/^\./, ''), configuredServer(command));
  }
  return ({ name }) => chosen.get(name) ?? outlineServer;
}
