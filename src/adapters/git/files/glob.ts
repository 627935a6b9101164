/** Wildcard matching that only ever returns to the last star, so no pattern takes exponential time. */
function matchesAll(
  pattern: readonly string[],
  items: readonly string[],
  star: string,
  fits: (part: string, item: string) => boolean,
): boolean {
  let [part, item, lastStar, resume] = [0, 0, -1, 0];
  while (item < items.length) {
    const wanted = pattern[part];
    if (wanted === star) [lastStar, resume] = [part++, item];
    else if (wanted !== undefined && fits(wanted, items[item] ?? '')) [part, item] = [part + 1, item + 1];
    else if (lastStar >= 0) [part, item] = [lastStar + 1, ++resume];
    else return false;
  }
  return pattern.slice(part).every((rest) => rest === star);
}

function fitsCharacter(token: string, character: string): boolean {
  if (token[0] === '\\') return token.slice(1) === character;
  if (token[0] !== '[' || token.length === 1) return token === '?' || token === character;
  const negated = token[1] === '!' || token[1] === '^';
  const members = [...token.slice(negated ? 2 : 1, -1).matchAll(/(.)(?:-(.))?/gu)];
  return negated !== members.some(([, from = '', to = from]) => from <= character && character <= to);
}

function fitsName(pattern: string, name: string): boolean {
  if (!/[*?[\\]/.test(pattern)) return pattern === name;
  return matchesAll(pattern.match(/\\.|\[[^[\]]+\]|./gsu) ?? [], [...name], '*', fitsCharacter);
}

/** Git's glob rules. Libraries compile globs to regular expressions, which a hostile pattern can blow up. */
export function matchesGlob(glob: string, path: string): boolean {
  return matchesAll(glob.replace(/\/\*\*$/, '/*/**').split('/'), path.split('/'), '**', fitsName);
}
