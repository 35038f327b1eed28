import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import type { Tinypool } from 'tinypool';
import type { Settings } from '../config/settings.ts';
import { type Batch, type Item, type JobName, type ResultOf, runBatch } from './jobs.ts';

export interface Pool {
  /** Results are in the order of the items, however many threads there are. */
  run<Name extends JobName>(job: Name, items: Item[], onDone?: (items: Item[]) => void): Promise<ResultOf<Name>[]>;
  /** Ends the workers. A later job starts new ones. */
  close(): Promise<void>;
}

/** A thread takes about as long to start as this much takes to read. */
const BYTES_PER_THREAD = 24 * 2 ** 20;
const BATCH_BYTES = 4 * 2 ** 20;
/** Opening a file costs about as much as reading this many bytes. */
const BYTES_PER_FILE = 32 * 1024;
/** A quarter of the default, which reads as fast and saves 25 MB a worker. */
const YOUNG_HEAP_MB = 12;
/** The default reserves so much address space that a worker cannot start under `ulimit -v`. */
const CODE_RANGE_MB = 32;
const BYTES_PER_WORD = 16 * 1024;
const MOST_THREADS = 16;

const weightOf = ({ source }: Item): number => source.size + BYTES_PER_FILE;

/** Indexes in batches, the largest files first, so that no thread is left with a big one at the end. */
function intoBatches(items: Item[]): number[][] {
  const weights = items.map(weightOf);
  const batches: number[][] = [];
  // A worker prepares its search for the words once a batch.
  const batchBytes = Math.max(BATCH_BYTES, (items[0]?.words?.length ?? 0) * BYTES_PER_WORD);
  let room = 0;
  for (const index of [...items.keys()].sort((a, b) => (weights[b] as number) - (weights[a] as number))) {
    if (room <= 0) {
      batches.push([]);
      room = batchBytes;
    }
    batches.at(-1)?.push(index);
    room -= weights[index] as number;
  }
  return batches;
}

async function startWorkers(count: number): Promise<Tinypool> {
  const { Tinypool } = await import('tinypool');
  const filename = createRequire(import.meta.url).resolve('#worker');
  return new Tinypool({
    filename,
    minThreads: count,
    maxThreads: count,
    concurrentTasksPerWorker: 2,
    // Some of a host program's flags, such as --input-type, would stop a worker.
    execArgv: [],
    resourceLimits: { maxYoungGenerationSizeMb: YOUNG_HEAP_MB, codeRangeSizeMb: CODE_RANGE_MB },
  });
}

/** Shares jobs between this thread and workers. Workers start only when there is enough work to pay for them. */
export function createPool(settings: Settings, threads?: number): Pool {
  let workers: Tinypool | undefined;

  async function run(job: JobName, items: Item[], onDone?: (items: Item[]) => void): Promise<unknown[]> {
    const batches = intoBatches(items);
    const worthwhile = Math.ceil(items.reduce((sum, item) => sum + weightOf(item), 0) / BYTES_PER_THREAD);
    const wanted = Math.min(batches.length, threads ?? Math.min(worthwhile, availableParallelism(), MOST_THREADS));
    if (wanted > 1) workers ??= await startWorkers(wanted - 1);

    const results: unknown[] = new Array(items.length);
    let next = 0;
    async function work(runner: (batch: Batch) => Promise<unknown[]>): Promise<void> {
      for (let indexes = batches[next++]; indexes; indexes = batches[next++]) {
        const batch = indexes.map((index) => items[index] as Item);
        const done = await runner({ job, items: batch, settings });
        for (const [at, index] of indexes.entries()) results[index] = done[at];
        onDone?.(batch);
      }
    }

    const pool = batches.length > 1 ? workers : undefined;
    // Two batches a worker, so that it has one to go on with while this thread is busy.
    const lanes = pool
      ? Array.from({ length: pool.options.maxThreads * 2 }, () => (batch: Batch) => pool.run(batch))
      : [];
    const here = async (batch: Batch): Promise<unknown[]> => {
      if (batches.length > 1) await new Promise(setImmediate);
      return runBatch(batch);
    };
    await Promise.all([here, ...lanes].map(work));
    return results;
  }

  async function close(): Promise<void> {
    await workers?.destroy();
    workers = undefined;
  }

  return { run: run as Pool['run'], close };
}
