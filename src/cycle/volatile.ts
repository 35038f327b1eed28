import { anyOf } from '../util/patterns.ts';

/** Times and durations, which differ between any two runs. */
export const TIMES = anyOf(
  'g',
  /\b\d{4}-\d\d-\d\d(?:[T ]\d\d[:_-]\d\d(?:[:_-]\d\d)?(?:[.,_]\d{1,9})?(?:Z|[+-]\d\d:?\d\d)?)?/,
  /\b\d\d?:\d\d(?::\d\d(?:\.\d{1,9})?)?\b/,
  /\b(?:\d{1,9}[hm])?\d{1,9}(?:\.\d{1,9})? ?(?:ms|s|m|secs?|seconds|minutes)\b/,
);

/** So do ids, hashes, memory addresses and temporary names. */
export const VOLATILE = anyOf(
  'g',
  TIMES,
  /\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b/,
  /\b(?:0x)?(?=[a-f]{0,63}\d)[\da-f]{7,64}\b/,
  /\b(?:toolu|msg|req|call)_\w{6,60}/,
  /(?<=(?:\b|_)(?:id|pid|ID|Id)"?[:=] ?"?)[\w-]{1,60}/,
  /(?<=\/tmp\/)[\w.-]{1,100}/,
);
