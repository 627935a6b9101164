import { merge3 } from './merge3.js';

/** The merge base of two commits (or null), and the commits that only each has, oldest first. */
export function compare(base, head) {
  const [BASE, HEAD, BOTH] = [1, 2, 3];
  const reached = new Map([[base, BASE]]);
  reached.set(head, (reached.get(head) ?? 0) | HEAD);
  const result = { mergeBase: null, ahead: [], behind: [] };
  // Newest first, so a commit is seen after all its children and the walk ends at the shared history.
  while (reached.size > 0 && !(result.mergeBase && [...reached.values()].every((sides) => sides === BOTH))) {
    const commit = [...reached.keys()].reduce((a, b) => (a.order > b.order ? a : b));
    const sides = reached.get(commit);
    reached.delete(commit);
    if (sides === BOTH) result.mergeBase ??= commit;
    else (sides === HEAD ? result.ahead : result.behind).unshift(commit);
    for (const parent of commit.parents) reached.set(parent, (reached.get(parent) ?? 0) | sides);
  }
  return result;
}

export function entryAt(commit, path) {
  return path.split('/').reduce((entry, name) => entry?.entries?.get(name), commit.tree);
}

export function* differences(before, after, path) {
  if (before?.sha === after?.sha && before?.mode === after?.mode) return;
  const [was, is] = [before, after].map((entry) => (entry?.entries ? undefined : entry));
  if (was || is) yield { path, was, is };
  for (const name of new Set([...(before?.entries?.keys() ?? []), ...(after?.entries?.keys() ?? [])])) {
    yield* differences(before?.entries?.get(name), after?.entries?.get(name), path ? `${path}/${name}` : name);
  }
}

/** The files to commit on `onto` so that it gains what changed between `from` and `to`. */
export function replay(from, to, onto) {
  const files = {};
  for (const { path, was, is } of differences(from.tree, to.tree, '')) {
    const current = entryAt(onto, path);
    const clean = current?.sha === was?.sha || current?.sha === is?.sha;
    files[path] = clean ? (is ?? null) : { mode: is?.mode, content: merge3(path, current, was, is) };
  }
  return files;
}
