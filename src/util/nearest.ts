function letterPairs(name: string): string[] {
  const letters = ` ${name.toLowerCase().replace(/[-_]/g, '')} `;
  return [...letters.slice(1)].map((_, at) => letters.slice(at, at + 2));
}

/** The share of letter pairs that two names have in common. */
function likeness(a: string, b: string): number {
  const [ofA, ofB] = [new Set(letterPairs(a)), new Set(letterPairs(b))];
  return (2 * [...ofA].filter((pair) => ofB.has(pair)).length) / (ofA.size + ofB.size);
}

/** The known name that `name` may be a slip for. */
export function nearest(name: string, known: string[]): string | undefined {
  const [best] = known.toSorted((a, b) => likeness(name, b) - likeness(name, a));
  return best !== undefined && likeness(name, best) >= 0.5 ? best : undefined;
}
