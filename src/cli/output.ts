import { type BigIntStats, fstatSync, realpathSync, renameSync, rmSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { fileIdentity } from '../input/paths.ts';
import { describeError, errorCode } from '../input/system-error.ts';
import { InputError } from '../util/errors.ts';

type Chunk = string | Uint8Array;
export type Chunks = Iterable<Chunk> | AsyncIterable<Chunk>;
/** A path, or 0 for standard input. */
type InputFile = string | 0;

const BATCH_LENGTH = 64 * 1024;
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Joins short strings, so that a line does not cost a system call. */
async function* inBatches(chunks: Chunks): AsyncGenerator<Chunk> {
  let text = '';
  for await (const chunk of chunks) {
    if (typeof chunk === 'string') text += chunk;
    if (typeof chunk === 'string' && text.length < BATCH_LENGTH) continue;
    if (text) yield text;
    text = '';
    if (typeof chunk !== 'string') yield chunk;
  }
  if (text) yield text;
}

export const isStandardOutput = (path = '-'): boolean => ['-', '/dev/stdout', '/dev/fd/1'].includes(path);

const statPath = (path: string): BigIntStats | undefined => statSync(path, { bigint: true, throwIfNoEntry: false });

function refuseInput(target: BigIntStats | undefined, inputs: InputFile[]): void {
  if (!target?.isFile()) return;
  for (const file of new Set(inputs)) {
    const input = file === 0 ? fstatSync(0, { bigint: true }) : statPath(file);
    if (input && fileIdentity(input) === fileIdentity(target))
      throw new InputError('it is an input, and inputs are never overwritten');
  }
}

async function toStandardOutput(chunks: Chunks, inputs: InputFile[]): Promise<void> {
  refuseInput(fstatSync(1, { bigint: true }), inputs);
  // A failure reaches the write's callback, and would crash the process as an event that no one hears.
  if (process.stdout.listenerCount('error') === 0) process.stdout.on('error', () => {});
  for await (const chunk of chunks) {
    await new Promise((resolve, reject) =>
      process.stdout.write(chunk, (error) => (error ? reject(error) : resolve(null))),
    );
  }
}

/** Runs `work`, and then `cleanUp` however the work or the process ends. */
async function withCleanUp(cleanUp: () => void, work: () => Promise<void>): Promise<void> {
  function finish(): void {
    cleanUp();
    process.off('exit', finish);
    for (const signal of SIGNALS) process.off(signal, onSignal);
  }
  function onSignal(signal: NodeJS.Signals): void {
    finish();
    process.kill(process.pid, signal);
  }
  process.on('exit', finish);
  for (const signal of SIGNALS) process.on(signal, onSignal);
  await work().finally(finish);
}

async function gzipped(chunks: Chunks): Promise<Chunks> {
  const [{ createGzip }, { pipeline }] = await Promise.all([import('node:zlib'), import('node:stream')]);
  // A stream reads ahead, and a chunk's buffer may be reused by then.
  async function* copies(): AsyncGenerator<Buffer> {
    for await (const chunk of chunks) yield Buffer.from(chunk);
  }
  // A failure reaches whoever reads the result.
  return pipeline(copies(), createGzip(), () => {});
}

async function toFile(plain: Chunks, path: string, inputs: InputFile[]): Promise<void> {
  if (/\.(?:zstd?|xz|bz2)$/i.test(path)) throw new InputError('of compressed files, only .gz can be written');
  const { writeFile } = await import('node:fs/promises');
  const existing = statPath(path);
  refuseInput(existing, inputs);
  const chunks = /\.gz$/i.test(path) ? await gzipped(plain) : plain;
  // A device or a pipe is written to, never replaced.
  if (existing && (!existing.isFile() || /^\/dev\/(?:fd\/|std)/.test(path)))
    return writeFile(path, chunks, { flag: 'a' });

  const target = existing ? realpathSync(path) : path;
  const draft = join(dirname(target), `.${basename(target).slice(0, 40)}.${Math.random().toString(36).slice(2)}.tmp`);
  await withCleanUp(
    () => rmSync(draft, { force: true }),
    async () => {
      await writeFile(draft, chunks, { flag: 'wx', mode: 0o600 });
      renameSync(draft, target);
    },
  );
}

/**
 * Writes to standard output, or to a private file that appears whole or not at all. A closed pipe ends it quietly.
 * Bytes are written before the next chunk is asked for, so their buffer may be reused.
 */
export async function writeOutput(
  chunks: Chunks,
  { path, inputs }: { path?: string; inputs: InputFile[] },
): Promise<void> {
  const file = isStandardOutput(path) ? undefined : path;
  let sourceFailed = false;
  async function* batches(): AsyncGenerator<Chunk> {
    try {
      yield* inBatches(chunks);
    } catch (error) {
      sourceFailed = true;
      throw error;
    }
  }
  try {
    await (file === undefined ? toStandardOutput(batches(), inputs) : toFile(batches(), file, inputs));
  } catch (error) {
    if (sourceFailed) throw error;
    if (errorCode(error) === 'EPIPE') return;
    throw new InputError(`cannot write ${file ?? 'the output'}: ${describeError(error)}`);
  }
}
