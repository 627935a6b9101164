import type { TicketSyntax } from '../../domain/tracker.ts';

export interface TicketReference {
  key: string;
  syntax: TicketSyntax;
  start: number;
  end: number;
  url: boolean;
}

const ADDRESS = /https?:\/\/[^\s<>()[\]"'|]{1,2000}/g;

/** Everything in a line that has the shape of a ticket, whatever is said about it. */
export function referencesIn(line: string, syntaxes: readonly TicketSyntax[]): TicketReference[] {
  const addresses = [...line.matchAll(ADDRESS)];
  // What looks like a key inside an address counts only if a tracker knows the address.
  const words = line.replace(ADDRESS, (address) => ' '.repeat(address.length));
  const found = syntaxes.flatMap((syntax): TicketReference[] => [
    ...syntax.inLine(words).map((match) => ({ ...match, syntax, url: false })),
    ...addresses.flatMap(({ 0: address, index: start }) => {
      const key = syntax.inUrl(address);
      return key ? [{ key, syntax, start, end: start + address.length, url: true }] : [];
    }),
  ]);
  // Of two that overlap, as `acme/shop-2#7` and `shop-2` do, the earlier and then the longer is meant.
  const kept: TicketReference[] = [];
  for (const reference of found.sort((a, b) => a.start - b.start || b.end - a.end)) {
    if (reference.start >= (kept.at(-1)?.end ?? 0)) kept.push(reference);
  }
  return kept;
}
