import { asTime } from '../../util/time.ts';
import { type Emit, emitAt } from '../emit.ts';
import type { Format, Reader, Sink } from '../format.ts';
import { STATUSES } from './row.ts';
import { emitSkip } from './skip.ts';

type Fields = Partial<Record<string, string>>;

const ENTRY = /^(.{0,80}?)\[(HEARTBEAT|ADAPTER:[\w-]+)\] /;
const FIELD = /(?<!\S)(\w+)=(?:"((?:[^"\\]|\\.)*)"?|(\S+))/g;
const TIME = /\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:\.\d+)?(?:Z|[+-]\d\d:?\d\d)?/;

const fieldsOf = (text: string): Fields =>
  Object.fromEntries(Array.from(text.matchAll(FIELD), ([, key, quoted, bare]) => [key, quoted ?? bare]));

/** A cycle is one agent's go at one issue, or a tick in which no agent ran. */
function createReader(sink: Sink): Reader {
  const runs = new Map<string, string>();
  let current: string | undefined;
  let cycles = 0;

  function open(): string {
    current = String(++cycles);
    sink.select(current);
    return current;
  }

  function readTick({ tick, company, agents, reason, skip_reason }: Fields, emit: Emit): void {
    if (tick === 'skipped' || (tick === 'completed' && agents === '0')) {
      open();
      emit({ kind: 'identity', instance: company, headless: true });
      emitSkip(reason ?? skip_reason, emit);
    }
    runs.clear();
    current = undefined;
  }

  function readAgent(agent: string, fields: Fields, text: string, emit: Emit): void {
    current = (fields.status === 'claimed' ? undefined : runs.get(agent)) ?? open();
    runs.set(agent, current);
    sink.select(current);
    emit({ kind: 'identity', instance: agent, task: fields.issue, headless: true });

    const status = STATUSES.get(fields.status);
    const [, attempt, most] = /^(\d+)\/(\d+)$/.exec(fields.attempt ?? '') ?? [];
    if (fields.error) emit({ kind: 'runner-error', text: fields.error });
    if (attempt) emit({ kind: 'attempt', attempt: Number(attempt), maxAttempts: Number(most), text });
    if (status === 'skipped') emitSkip(fields.reason ?? fields.skip_reason, emit);
    else if (status) emit({ kind: 'recorded', status, text });
    else emit({ kind: fields.status === 'claimed' ? 'claimed' : 'heartbeat', text });
  }

  function readAdapter({ code, stderr, error }: Fields, text: string, emit: Emit): void {
    if (!current) open();
    const exitCode = Number(code) || undefined;
    if (exitCode || error) emit({ kind: 'runner-error', exitCode, text });
    else if (stderr || /error|timed? ?out/i.test(text)) emit({ kind: 'runner-error', stderr: true, text });
    else emit({ kind: 'heartbeat', text });
  }

  return {
    text(whole, line) {
      const entry = ENTRY.exec(whole);
      if (!entry) return whole.trim() ? sink.unknown('other server output') : undefined;
      const [, prefix = '', tag] = entry;
      const text = whole.slice(prefix.length);
      const fields = fieldsOf(text);
      const emit = emitAt(sink, line, asTime(TIME.exec(prefix)?.[0]));
      if (tag !== 'HEARTBEAT') readAdapter(fields, text, emit);
      else if (fields.agent) readAgent(fields.agent, fields, text, emit);
      else if (fields.tick) readTick(fields, emit);
      else sink.unknown('other server output');
    },
  };
}

/** The `[HEARTBEAT]` server log of the Paperclip course. */
export const paperclipTickLog: Format = {
  name: 'paperclip-heartbeat-log',
  claimsText: (text) => ENTRY.test(text) && /\] (?:company|agent)=/.test(text),
  createReader,
};
