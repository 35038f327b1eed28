// Reads made-up inputs, and builds the records of runners.
import { readFileSync } from 'node:fs';
import { joinCycles } from '../src/join/join.ts';
import { readCycles } from '../src/pipeline/read-cycles.ts';
import { observeAcross, observeCycle, severityOf } from '../src/rules/run.ts';
import { at, session, user } from './support/session.js';

export { at };

export const jsonl = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');

/** Files under `fixtures/`, by their paths there. */
export const fixtures = (...paths) =>
  Object.fromEntries(
    paths.map((path) => [path, readFileSync(new URL(`../fixtures/${path}`, import.meta.url), 'utf8')]),
  );

/** Reads files, given as `{ name: text or records }`, or one file's records. */
export async function read(files, settings = {}) {
  const events = [];
  const readings = [];
  for (const [name, content] of Object.entries(Array.isArray(files) ? { 'input.jsonl': files } : files)) {
    const bytes = Buffer.from(Array.isArray(content) ? jsonl(content) : content);
    const source = { name, size: bytes.length, named: true, location: { kind: 'memory', bytes } };
    readings.push(await readCycles(source, settings, (event) => events.push(event)));
  }
  const cycles = joinCycles(readings.flatMap((reading) => reading.cycles));
  const observed = [...cycles.flatMap((cycle) => observeCycle(cycle, settings)), ...observeAcross(cycles, settings)];
  return {
    cycles,
    of: (kind) => events.filter((event) => event.kind === kind),
    findings: observed.map((each) => ({
      ...each,
      severity: severityOf(each),
      cycles: each.cycles?.map(({ id }) => id),
    })),
    problems: readings.flatMap((reading) => reading.problems),
    unknown: Object.fromEntries(readings.flatMap((reading) => [...reading.unknownRecords])),
  };
}

/** A function that gives one rule's findings for some files. */
export const findingsOf = (rule) => async (files, settings) =>
  (await read(files, settings)).findings.filter((finding) => finding.rule === rule);

/** One cycle in the event format. `records` stand between its claim and its end. */
export const run = (cycle, start, { seconds = 20, status = 'succeeded', records = [], ...identity } = {}) => [
  { cycle, timestamp: at(start), type: 'claimed', instance: 'builder', ...identity },
  ...records.map((record) => ({ cycle, timestamp: at(start), ...record })),
  { cycle, timestamp: at(start + seconds), type: 'end', status },
];

/** The records of `count` cycles. */
export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index)).flat();

export const shell = (command, output = '', exitCode = 0) => ({
  type: 'tool',
  name: 'shell',
  command,
  output,
  exitCode,
});

/** A Claude Code session. `turns` are further user texts, each of which gets an answer. */
export function claudeSession(sessionId, start, options = {}) {
  const { prompt = 'Tidy the changelog', seconds = 20, tokens = 100, turns = [], ...more } = options;
  const steps = ['Done.', turns.map((content) => [user(content), 'Done.'])];
  const usage = () => ({ input_tokens: 3, cache_read_input_tokens: tokens - 3, output_tokens: 10 });
  const pace = seconds / (2 * turns.length + 1);
  return session(prompt, steps, { sessionId, start, pace, usage, entrypoint: 'sdk-cli', version: '2.1.0', ...more });
}

export const paperclipRun = (more) => ({
  id: 'run-1',
  agentId: 'agent-1',
  invocationSource: 'timer',
  status: 'failed',
  createdAt: at(0),
  startedAt: at(1),
  finishedAt: at(30),
  ...more,
});

export const logChunk = (chunk, stream = 'stdout') => ({ ts: at(5), stream, chunk });
