/** Tells the author of a pull request without a ticket how to link one, and the operator what is in the way. */
export function linkHelp(ways: readonly string[], obstacles: readonly string[]): string[] {
  return [`To link a ticket, ${[...new Set(ways)].join(', or ')}.`, ...obstacles];
}
