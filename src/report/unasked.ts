import type { UnaskedChange } from '../domain/verdict.ts';
import { clip, plural } from './text.ts';

const KINDS = { value: 'changed value', condition: 'changed condition', 'deleted-test': 'deleted test' };

/** Such as "3 changes serve no criterion, among them 1 changed value". */
export function unaskedTitle(changes: readonly UnaskedChange[]): string {
  const counts = Object.entries(KINDS).flatMap(([kind, words]) => {
    const count = changes.filter((change) => change.kind === kind).length;
    return count ? plural(count, words) : [];
  });
  const title = `${plural(changes.length, 'change serves', 'changes serve')} no criterion`;
  return counts.length ? `${title}: ${counts.join(', ')}` : title;
}

/** `asCode` marks a piece of code or a name, in the format at hand. */
export function describeUnasked(change: UnaskedChange, asCode: (text: string) => string): string {
  const { path, symbol, kind, line, before = '', after } = change;
  const shown = (text: string): string => asCode(clip(text, 160));
  if (!kind) return `${shown(symbol)} in ${shown(path)}`;
  if (kind === 'deleted-test') return `The test ${shown(symbol)} in ${shown(path)} was deleted`;
  return `${shown(`${path}:${line}`)}: ${shown(before)} → ${shown(after ?? '')}`;
}
