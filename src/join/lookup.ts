/** Items by a time of theirs, to find those near a moment without a scan. */
export interface Timeline<Item> {
  add(time: number | null, item: Item): void;
  near(time: number | null): { item: Item; distance: number }[];
}

// No real runner ends this many cycles within a minute; the cap keeps made-up input linear.
const MOST_PER_SLOT = 64;

export function createTimeline<Item>(reach: number): Timeline<Item> {
  const slots = new Map<number, { time: number; item: Item }[]>();
  return {
    add(time, item) {
      if (time !== null) addTo(slots, Math.floor(time / reach), { time, item });
    },
    near(time) {
      if (time === null) return [];
      return [-1, 0, 1]
        .flatMap((step) => slots.get(Math.floor(time / reach) + step) ?? [])
        .map((each) => ({ item: each.item, distance: Math.abs(each.time - time) }))
        .filter(({ distance }) => distance <= reach);
    },
  };
}

/** Lists an item under a key, among the latest that share it. */
export function addTo<Key, Item>(index: Map<Key, Item[]>, key: Key | undefined, item: Item): void {
  if (key === undefined) return;
  const items = index.get(key) ?? [];
  if (items.at(-1) !== item && items.push(item) > MOST_PER_SLOT) items.shift();
  index.set(key, items);
}
