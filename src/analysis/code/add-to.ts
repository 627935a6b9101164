/** Adds an item to the list that a map keeps under a key. */
export function addTo<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}

/** One map with all the items that these keep under each key, in order. */
export function joinLists<Key, Item>(maps: readonly ReadonlyMap<Key, Item[]>[]): Map<Key, Item[]> {
  const joined = new Map<Key, Item[]>();
  for (const map of maps)
    map.forEach((items, key) => {
      const list = joined.get(key);
      if (list) for (const item of items) list.push(item);
      else joined.set(key, items.slice());
    });
  return joined;
}
