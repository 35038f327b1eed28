/** Indexes into the two lists. One is null where an item has no partner. */
export type Pair = [left: number | null, right: number | null];

/** Longer lists are aligned a window at a time, so that time and memory stay linear. */
const WINDOW = 1500;

/** A longest common subsequence of two windows, pairing the earliest items where there is a choice. */
function alignWindow(left: unknown[], right: unknown[]): Pair[] {
  const width = right.length + 1;
  const common = new Uint16Array((left.length + 1) * width);
  const from = (l: number, r: number): number => common[l * width + r] as number;
  for (let l = left.length - 1; l >= 0; l--) {
    for (let r = right.length - 1; r >= 0; r--)
      common[l * width + r] = left[l] === right[r] ? from(l + 1, r + 1) + 1 : Math.max(from(l + 1, r), from(l, r + 1));
  }
  const pairs: Pair[] = [];
  for (let l = 0, r = 0; l < left.length || r < right.length; ) {
    if (l < left.length && r < right.length && left[l] === right[r]) pairs.push([l++, r++]);
    else if (r === right.length || (l < left.length && from(l + 1, r) >= from(l, r + 1))) pairs.push([l++, null]);
    else pairs.push([null, r++]);
  }
  return pairs;
}

/** Every item of both lists once and in order, with equal ones paired. */
export function align<Key>(left: Key[], right: Key[], window = WINDOW): Pair[] {
  const pairs: Pair[] = [];
  for (let l = 0, r = 0; l < left.length || r < right.length; ) {
    const found = alignWindow(left.slice(l, l + window), right.slice(r, r + window));
    const isLast = l + window >= left.length && r + window >= right.length;
    // What follows a window's last pair may find its partner in the next window.
    const sure = isLast ? 0 : found.findLastIndex(([a, b]) => a !== null && b !== null) + 1;
    for (const [a, b] of sure ? found.slice(0, sure) : found)
      pairs.push([a === null ? null : l++, b === null ? null : r++]);
  }
  return pairs;
}
