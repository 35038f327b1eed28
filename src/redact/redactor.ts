import type { KnownValue, RedactionOptions } from './detector.ts';

export type { KnownValue } from './detector.ts';

export interface Redactor {
  /** The text with everything private replaced by a placeholder such as `[github-token:1]`. */
  mask(text: string): string;
  /** From now on, masks these values wherever they stand. */
  learn(values: KnownValue[]): void;
  /** How many places were masked, by kind. */
  counts(): Record<string, number>;
}

export function createRedactor(options: RedactionOptions = {}): Redactor {
  const known: KnownValue[] = (options.values ?? []).map((value) => ({ value, kind: 'secret' }));
  const counts: Record<string, number> = {};
  return {
    mask: (text) =>
      known.reduce(
        (rest, { value, kind }, index) =>
          rest.replaceAll(value, () => {
            counts[kind] = (counts[kind] ?? 0) + 1;
            return `[${kind}:${index + 1}]`;
          }),
        text,
      ),
    learn: (values) => void known.push(...values),
    counts: () => counts,
  };
}
