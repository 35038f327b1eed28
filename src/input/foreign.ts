import type { JsonObject } from '../util/json.ts';

/** Why no format claims a file, given its first record or line of text. */
export function describeForeign(firstItem: JsonObject | string | undefined): string {
  if (firstItem === undefined) return 'the file is empty';
  return typeof firstItem === 'string'
    ? 'this is text, but no transcript or runner log'
    : 'this is JSON of no known format';
}
