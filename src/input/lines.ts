import { checkRecordSize } from './limits.ts';

const NEWLINE = 0x0a;

export interface ChunkSink {
  push(chunk: Buffer): void;
  end(): void;
}

/**
 * Splits chunks into lines, numbered from 1. `bytes[start..end)` is the line without its newline (a carriage return
 * stays), and is valid only during the call. Only lines that span chunks are copied.
 */
export function splitLines(onLine: (bytes: Buffer, start: number, end: number, line: number) => void): ChunkSink {
  let line = 0;
  let held: Buffer[] = [];
  let heldBytes = 0;

  function count(bytes: number): void {
    heldBytes += bytes;
    checkRecordSize(heldBytes, line + 1);
  }

  function release(): void {
    const whole = Buffer.concat(held, heldBytes);
    held = [];
    heldBytes = 0;
    onLine(whole, 0, whole.length, ++line);
  }

  return {
    push(chunk) {
      let start = 0;
      for (let end = chunk.indexOf(NEWLINE); end !== -1; end = chunk.indexOf(NEWLINE, start)) {
        if (heldBytes === 0) onLine(chunk, start, end, ++line);
        else {
          count(end);
          held.push(chunk.subarray(0, end));
          release();
        }
        start = end + 1;
      }
      if (start === chunk.length) return;
      count(chunk.length - start);
      held.push(Buffer.from(chunk.subarray(start)));
    },
    end() {
      if (heldBytes > 0) release();
    },
  };
}
