import { isDeepStrictEqual } from 'node:util';
import type { EventOf } from '../../formats/event.ts';
import type { Call } from '../cycle.ts';
import { TIMES, VOLATILE } from '../volatile.ts';

/** A loop is at most five calls long; the rest leaves room for status reports between them. */
const REMEMBERED = 8;

const sameOutput = (a: string, b: string, noise: RegExp): boolean =>
  a === b || (Math.abs(a.length - b.length) < 64 && a.replace(noise, '') === b.replace(noise, ''));

function sameInput(a: EventOf<'call'>, b: EventOf<'call'>): boolean {
  if (a.use.type === 'shell' && b.use.type === 'shell') return a.use.command === b.use.command;
  return (
    Object.keys(a.input).every((key) => typeof a.input[key] === 'object' || a.input[key] === b.input[key]) &&
    isDeepStrictEqual(a.input, b.input)
  );
}

export interface Repeats {
  /** Gives the call the signature of a recent one with the same input and result, if there is one. */
  sign(call: Call, event: EventOf<'call'>, result: EventOf<'result'>): void;
  forget(): void;
}

/** Compares the few latest calls directly, which is exact and cheaper than hashing every result. */
export function createRepeats(): Repeats {
  let recent: { call: Call; event: EventOf<'call'>; result: EventOf<'result'> }[] = [];
  return {
    sign(call, event, result) {
      // A new id in an error is noise. In an answer it may be the news.
      const noise = call.failure ? VOLATILE : TIMES;
      const same = recent.findLast(
        (each) =>
          each.call.text === call.text &&
          sameInput(each.event, event) &&
          sameOutput(each.result.text, result.text, noise),
      );
      if (same) call.signature = same.call.signature;
      if (recent.push({ call, event, result }) > REMEMBERED) recent.shift();
    },
    forget() {
      recent = [];
    },
  };
}
