import { asString, type JsonObject } from '../../util/json.ts';
import type { Format, Reader, Sink } from '../format.ts';
import { camelCased } from './row.ts';
import { readRun } from './run.ts';
import { readRunEvent } from './run-event.ts';
import { createRunLog, type Owner, ownerOf, type RunLog } from './run-log.ts';
import { readFailure, readIssue, readTick } from './tick-rows.ts';
import { readWake } from './wake.ts';

type ReadRow = (row: JsonObject, line: number, sink: Sink) => void;

/** Each table with sets of columns that only it has. A query may have left the other columns out. */
const TABLES: [read: ReadRow, ...columns: string[][]][] = [
  [readRunEvent, ['runId', 'seq', 'eventType']],
  [readWake, ['agentId', 'status', 'requestedAt']],
  [readRun, ['status', 'invocationSource'], ['status', 'agentId', 'errorCode'], ['status', 'agentId', 'companyId']],
  [readTick, ['status', 'errorDetail'], ['status', 'skipReason'], ['status', 'agentsInvoked']],
  [readIssue, ['attemptCount', 'maxAttempts']],
  [readFailure, ['error', 'agentName'], ['error', 'agentId', 'attempt']],
];

const tableOf = (row: JsonObject): ReadRow | undefined =>
  TABLES.find(([, ...sets]) => sets.some((columns) => columns.every((column) => column in row)))?.[0];

const isChunk = (record: JsonObject): boolean =>
  typeof record.chunk === 'string' && 'stream' in record && 'ts' in record;
const isPage = (record: JsonObject): boolean => typeof record.content === 'string' && 'logRef' in record;

function createReader(sink: Sink, source: string): Reader {
  const logs = new Map<string, RunLog>();
  const own = ownerOf(source);

  function logOf(owner: Owner): RunLog {
    const key = owner.cycleId ?? source;
    const log = logs.get(key) ?? createRunLog(sink, source, owner);
    logs.set(key, log);
    sink.select(key);
    return log;
  }

  return {
    record(record, line) {
      if (isChunk(record)) return logOf(own).chunk(record, line);
      if (isPage(record))
        return logOf(ownerOf(asString(record.logRef) ?? '')).page(asString(record.content) ?? '', line);
      const row = camelCased(record);
      const read = tableOf(row);
      if (read) read(row, line, sink);
      else sink.unknown('row of an unknown table');
    },
    end() {
      for (const [key, log] of logs) {
        sink.select(key);
        log.end();
      }
    },
  };
}

/** Paperclip's JSON: rows from its API or its database, in any mix, and run logs. */
export const paperclip: Format = {
  name: 'paperclip',
  claimsRecord: (record) => isChunk(record) || isPage(record) || tableOf(camelCased(record)) !== undefined,
  createReader,
};
