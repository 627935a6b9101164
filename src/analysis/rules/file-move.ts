import type { Change, ChangedFile } from '../../domain/change.ts';
import type { Evidence } from '../../domain/verdict.ts';
import { asCode, byRule, listed, type RuleResult } from './result.ts';

const MOST_CITATIONS = 3;

const SORT = '(?:(?:the|a|new|file|folder|directory|module|package) ){0,3}';
const PATH = String.raw`${SORT}[\x60"“']?([\w@./-]{1,200}?)/?[\x60"”']?(?: (?:file|folder|directory|module|package))?`;
const TO = String.raw`(?:to|into|under|as|→|->) ${PATH}\.?($|[\s,;].*)`;
const IS = '(?:is|are|was|gets|has been|(?:should|must|shall|will) be)';
const FORMS = [
  new RegExp(`^${PATH} (?:${IS} )?(?:renamed|moved|relocated|moves) ${TO}`, 'i'),
  new RegExp(`^(?:rename|move|relocate)[ds]? ${PATH} ${TO}`, 'i'),
];

/** Where `name` stands in a path as a whole file or folder name, or -1. */
const placeOf = (name: string, path: string): number => `/${path}/`.indexOf(`/${name}/`);

const citeFile = ({ path, role }: ChangedFile): Evidence => ({
  path,
  symbol: null,
  role,
  side: 'head',
  start_line: null,
  end_line: null,
});

/** A file that was rewritten as it moved is, to git, one removed and one added. */
function arrivals({ files }: Change, from: string, to: string): { left: ChangedFile[]; arrived: ChangedFile[] } {
  const left = files.filter(({ base, head }) => base && base.path !== head?.path && placeOf(from, base.path) >= 0);
  const added = left.some(({ head }) => !head) ? files.filter(({ base }) => !base) : [];
  return { left, arrived: [...left, ...added].filter(({ head }) => head && placeOf(to, head.path) >= 0) };
}

/** Null unless the criterion asks for a file or a folder of the repository to be renamed or moved. */
export function ruleOnFileMove(wording: string, change: Change): RuleResult | null {
  const [, source, target, more] = FORMS.map((form) => form.exec(wording)).find(Boolean) ?? [];
  if (!source || !target) return null;
  const [from = '', to = ''] = [source, target].map((name) => name.replace(/^\.?\//, ''));
  const { left, arrived } = arrivals(change, from, to);
  const before = left[0]?.base?.path;
  if (!before) {
    // A bare name may be a symbol's, and a longer sentence may be about what the program does when it runs.
    const stays = /[./]/.test(from) && !more && change.treePaths.some((path) => placeOf(from, path) >= 0);
    return stays ? byRule('missing', `${asCode(from)} is still there.`) : null;
  }
  if (arrived.length === 0) return byRule('missing', `${asCode(from)} is gone, but nothing came to ${asCode(to)}.`);

  const evidence = arrived.slice(0, MOST_CITATIONS).map(citeFile);
  const moved = `${asCode(from)} was moved to ${asCode(to)}`;
  const origin = `${before.slice(0, placeOf(from, before) + from.length)}/`;
  const arrivedAt = new Set(arrived.map(({ path }) => path));
  const kept = change.treePaths.filter((path) => path.startsWith(origin) && !arrivedAt.has(path));
  if (kept.length > 0) return byRule('partial', `${moved}, except for ${listed(kept.map(asCode))}.`, evidence);
  if (more) return byRule('manual', `${moved}. A person must check the rest.`, evidence);
  return byRule('evidenced', `${moved}.`, evidence);
}
