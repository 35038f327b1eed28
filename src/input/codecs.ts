import type { Transform } from 'node:stream';
import { InputError } from '../util/errors.ts';
import { LIMITS, megabytes } from './limits.ts';

/** `push` may keep its slice. Output goes to the `emit` that the decoder was made with. */
interface Decoder {
  push(slice: Buffer): void | Promise<void>;
  end(): void | Promise<void>;
}

export interface Codec {
  name: string;
  create(emit: (bytes: Uint8Array) => void): Promise<Decoder>;
}

function zlibCodec(name: string, factory: 'createGunzip' | 'createInflateRaw'): Codec {
  return {
    name,
    async create(emit) {
      const stream: Transform = (await import('node:zlib'))[factory]({ chunkSize: 256 * 1024 });
      let fail: (error: Error) => void;
      stream.on('data', emit).on('error', (error) => fail(error));
      const step = (start: (done: () => void) => void): Promise<void> =>
        new Promise((resolve, reject) => {
          fail = reject;
          // zlib ends by itself at padding after the data.
          if (stream.errored) reject(stream.errored);
          else if (stream.readableEnded) resolve();
          else start(resolve);
        });
      return {
        push: (slice) => step((done) => stream.write(slice, done)),
        end: () => step((done) => stream.once('end', done).end()),
      };
    },
  };
}

/** The window that a frame asks for: RFC 8878, section 3.1.1.1. fzstd would allocate up to 2 GB for it. */
function zstdWindow(frame: Buffer): number {
  const [flags = 0, descriptor = 0] = frame.subarray(4);
  if ((flags & 0x20) === 0) return 2 ** (10 + (descriptor >> 3));
  const sizeBytes = 1 << (flags >> 6);
  return frame.subarray(5, 5 + sizeBytes).reduceRight((size, byte) => size * 256 + byte, 0);
}

const ZSTD: Codec = {
  name: 'zstd',
  async create(emit) {
    const stream = new (await import('fzstd')).Decompress(emit);
    let started = false;
    return {
      push(slice) {
        if (!started && slice[0] === 0x28 && zstdWindow(slice) > LIMITS.zstdWindowBytes) {
          throw new InputError(`its zstd window is over the limit of ${megabytes(LIMITS.zstdWindowBytes)}`);
        }
        started = true;
        stream.push(slice);
      },
      end: () => stream.push(new Uint8Array(), true),
    };
  },
};

function textCodec(name: string): Codec {
  return {
    name,
    async create(emit) {
      const decoder = new TextDecoder(name);
      return {
        push: (slice) => emit(Buffer.from(decoder.decode(slice, { stream: true }))),
        end: () => emit(Buffer.from(decoder.decode())),
      };
    },
  };
}

export const DEFLATE = zlibCodec('deflate', 'createInflateRaw');

const BY_MAGIC: [magic: number[], codec: Codec][] = [
  [[0x1f, 0x8b], zlibCodec('gzip', 'createGunzip')],
  [[0x28, 0xb5, 0x2f, 0xfd], ZSTD],
  // pzstd opens with a skippable frame.
  [[0x50, 0x2a, 0x4d, 0x18], ZSTD],
  [[0xff, 0xfe], textCodec('utf-16le')],
  [[0xfe, 0xff], textCodec('utf-16be')],
];

export const codecFor = (head: Buffer): Codec | undefined =>
  BY_MAGIC.find(([magic]) => magic.every((byte, index) => head[index] === byte))?.[1];
