/** Word processors and phones turn the quotes around a value into these. */
export function withoutCurlyQuotes(text: string): string {
  return /^[“”„«‘’‚]([^“”„«»]*)[“”»‘’]$/.exec(text)?.[1] ?? text;
}

/** A path pattern as git takes it. A backslash is a Windows separator, unless it escapes a bracket among slashes. */
export function normaliseGlob(glob: string): string {
  return withoutCurlyQuotes(glob.trim()).replace(glob.includes('/') ? /\\+(?![[\]])/g : /\\+/g, '/');
}
