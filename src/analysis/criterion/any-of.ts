/** For text in lower case: ignoring case makes these several times slower to compile. */
export const anyOf = (...patterns: string[]): RegExp => new RegExp(patterns.join('|'));
