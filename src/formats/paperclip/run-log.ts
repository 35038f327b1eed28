import { asId, asString, isObject, type JsonObject, parseJson } from '../../util/json.ts';
import { asTime } from '../../util/time.ts';
import { emitAt } from '../emit.ts';
import type { Event, Identity, Position } from '../event.ts';
import type { Sink } from '../format.ts';
import { createDispatcher } from '../read.ts';
import { STDERR_LINES } from './run.ts';

export interface RunLog {
  /** One `{ts, stream, chunk}` record. */
  chunk(record: JsonObject, line: number): void;
  /** The `content` of one page of the API's answer. */
  page(content: string, line: number): void;
  end(): void;
}

const RUNNER_NOTE = '[paperclip]';
const CUT_CHUNK = '[paperclip truncated run log chunk';

export type Owner = Pick<Identity, 'cycleId' | 'instance'>;

const LOG_PATH = /(?:([\da-f-]{36})[/\\])?([\w-]{1,64})\.ndjson(?:\.\w+)?$/;

/** A log is stored as `<agentId>/<runId>.ndjson`, and nothing inside it names either. */
export function ownerOf(path: string): Owner {
  const [, instance, cycleId] = LOG_PATH.exec(path) ?? [];
  return { cycleId, instance };
}

/** Reads what one run's process printed. Its standard output is read as whatever format it turns out to be. */
export function createRunLog(sink: Sink, source: string, owner: Owner): RunLog {
  const unfinished = new Map<string, string>();
  const stderr: Event[] = [];
  let pageRest = '';
  let at: Position | undefined;
  let unclaimed = 0;

  const inner = createDispatcher(
    {
      ...sink,
      select() {},
      // Many runs share one session, so its id would make one cycle of them.
      emit: (event) =>
        sink.emit({
          ...event,
          ...(event.kind === 'identity' && { sessionId: undefined, cycleId: undefined }),
          time: at?.time ?? event.time,
        }),
    },
    source,
  );

  function readLine(stream: string, text: string, { line, time }: Position): void {
    if (!text.trim() || text.startsWith(RUNNER_NOTE)) return;
    if (stream !== 'stdout') {
      if (stderr.push({ kind: 'runner-error', stderr: true, text, line, time }) > STDERR_LINES) stderr.shift();
      return;
    }
    const record = parseJson(text);
    if (isObject(record)) {
      inner.record(record, line);
      if (!inner.format()) unclaimed++;
    } else if (text.includes(CUT_CHUNK)) sink.problem(line, 'Paperclip cut the middle out of this chunk');
    else if (text.startsWith('{"')) sink.problem(line, "damaged line in the run's output: not valid JSON");
    else sink.unknown('plain output');
  }

  function chunk(record: JsonObject, line: number): void {
    const position = { line, time: asTime(record.ts) };
    if (!at) {
      const emit = emitAt(sink, line, position.time);
      emit({ kind: 'identity', ...owner, headless: true });
      emit({ kind: 'claimed', text: 'first output of the run' });
    }
    at = position;
    // A chunk is raw output, so a line can start in one and end in another.
    const stream = asId(record.stream) ?? 'stdout';
    const lines = (asString(record.chunk) ?? '').split('\n');
    lines[0] = (unfinished.get(stream) ?? '') + lines[0];
    unfinished.set(stream, lines.pop() ?? '');
    for (const text of lines) readLine(stream, text, position);
  }

  function readPageLine(text: string, line: number): void {
    const record = parseJson(text);
    if (isObject(record)) chunk(record, line);
    else if (text.trim()) sink.problem(line, 'this page starts or ends inside a line: fetch the pages next to it too');
  }

  return {
    chunk,
    page(content, line) {
      const lines = (pageRest + content).split('\n');
      pageRest = lines.pop() ?? '';
      for (const text of lines) readPageLine(text, line);
    },
    end() {
      readPageLine(pageRest, at?.line ?? 1);
      if (!at) return;
      for (const [stream, text] of unfinished) readLine(stream, text, at);
      inner.end();
      for (; unclaimed > 0 && !inner.format(); unclaimed--) sink.unknown('output of an unknown agent');
      for (const event of stderr) sink.emit(event);
      sink.emit({ kind: 'heartbeat', text: 'last output of the run', ...at });
    },
  };
}
