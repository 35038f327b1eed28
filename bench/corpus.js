// Builds the benchmark's inputs, by copying seeds until they are large enough.
import { appendFileSync, createWriteStream, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { gzipSync } from 'node:zlib';
import { globSync } from 'tinyglobby';
import yazl from 'yazl';
import { madeUpSessions } from './sessions.js';

const MB = 1e6;
const DAY = 86_400_000;
const UUID_END = /(?<=-[\da-f]{4}-[\da-f]{8})[\da-f]{4}\b/g;

const read = (path) => readFileSync(path, 'utf8');
const filesIn = (cwd, pattern) => globSync(pattern, { cwd, dot: true }).sort();
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** A copy with its own ids, tasks and days, so that no tool can drop it as a duplicate. */
function copyOf(text, copy) {
  const days = new Map();
  const later = (day) => new Date((Date.parse(day) || 0) + copy * DAY).toISOString().slice(0, 10);
  return text
    .replace(UUID_END, copy.toString(16).padStart(4, '0'))
    .replace(/"(?:msg|req|toolu)_|\b(?:LIB-|session-|id=)/g, `$&${copy}`)
    .replace(/20\d\d-\d\d-\d\d(?=[T ]\d)/g, (day) => days.get(day) ?? days.set(day, later(day)).get(day));
}

function write(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

/** Calls `take` with copy after copy of the seeds, until they add up to `bytes`. */
function grow(seeds, bytes, take) {
  for (let copy = 0, total = 0; total < bytes; copy++) {
    for (const [name, text] of seeds()) {
      take(copyOf(text, copy), `${copy}/${copyOf(name, copy)}`);
      total += Buffer.byteLength(text);
      if (total >= bytes) return;
    }
  }
}

const DEMO = filesIn('fixtures/demo', '*.jsonl').map((name) => join('fixtures/demo', name));
export const demoCycle = (index) => copyOf(read(DEMO[index % DEMO.length]), Math.floor(index / DEMO.length));

async function writeZip(path, cycles) {
  const zip = new yazl.ZipFile();
  for (let id = 1; id <= cycles; id++) zip.addBuffer(Buffer.from(demoCycle(id - 1)), `cycle-${id}.jsonl`);
  zip.end();
  await pipeline(zip.outputStream, createWriteStream(path));
  return path;
}

export function runnerRows(count) {
  const { items } = JSON.parse(read('fixtures/runner/cycle-runs.json'));
  return times(count, (at) => ({ ...JSON.parse(copyOf(JSON.stringify(items[at % items.length]), at)), id: at + 1 }));
}

/** The path of each input. `scale` shrinks them all. */
export async function buildCorpus(work, folder, scale) {
  rmSync(work, { recursive: true, force: true });
  const madeUp = folder ? [] : madeUpSessions().map((text, index) => [`session-${index}.jsonl`, text]);
  function* seeds() {
    yield* madeUp;
    for (const name of folder ? filesIn(folder, '**/*.jsonl') : []) yield [name, read(join(folder, name))];
  }
  if (seeds().next().done) throw new Error(`${folder} holds no .jsonl file`);
  const fixture = (path) => () => [['', read(join('fixtures', path))]];

  function inOneFile(name, from, megabytes) {
    const path = write(join(work, name), '');
    grow(from, megabytes * MB * scale, (text) => appendFileSync(path, text.endsWith('\n') ? text : `${text}\n`));
    return path;
  }
  function inFolder(name, from, megabytes) {
    grow(from, megabytes * MB * scale, (text, file) => write(join(work, name, file || 'x.jsonl'), text));
    return join(work, name);
  }

  const medium = inOneFile('medium.jsonl', seeds, 100);
  const records = read(medium).split('\n');
  return {
    folder: inFolder('projects', seeds, 550),
    large: inOneFile('large.jsonl', seeds, 1000),
    medium,
    short: inOneFile('short.jsonl', seeds, 5),
    gzip: write(join(work, 'medium.jsonl.gz'), gzipSync(read(medium))),
    array: write(join(work, 'array.json'), `[\n${records.filter((line) => /^\{.*\}$/.test(line)).join(',\n')}\n]`),
    rows: write(join(work, 'rows.json'), JSON.stringify({ items: runnerRows(20_000 * scale) }, null, 2)),
    log: inOneFile('bot.log', fixture('runner/bot.log'), 10),
    codex: inFolder('codex', () => [['rollout.jsonl', read('fixtures/codex/rollout.jsonl')]], 10),
    smallZip: await writeZip(join(work, 'small.zip'), 500 * scale),
    zip: await writeZip(join(work, 'large.zip'), 5000 * scale),
    good: DEMO[0],
    one: DEMO[1],
  };
}
