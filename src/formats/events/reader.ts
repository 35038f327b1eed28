import { asId, asString, type JsonObject } from '../../util/json.ts';
import { asTime } from '../../util/time.ts';
import { emitAt } from '../emit.ts';
import type { Format, Sink } from '../format.ts';
import type { Fields } from './fields.ts';
import { COMMON, RECORD_TYPES, type RecordType } from './records.ts';

const typeOf = ({ type }: JsonObject): RecordType | undefined =>
  typeof type === 'string' && Object.hasOwn(RECORD_TYPES, type) ? RECORD_TYPES[type] : undefined;

/** The record's values for these fields. A null counts as left out. */
const pick = (record: JsonObject, fields: Fields): JsonObject =>
  Object.fromEntries(Object.keys(fields).flatMap((name) => (record[name] == null ? [] : [[name, record[name]]])));

function faultsOf(record: JsonObject, fields: Fields): string[] {
  return Object.entries(fields).flatMap(([name, { required, accepts, expected }]) => {
    if (record[name] == null) return required ? `"${name}" is missing` : [];
    return accepts(record[name]) ? [] : `"${name}" must be ${expected}`;
  });
}

function readRecord(record: JsonObject, line: number, key: string, logsTools: boolean, sink: Sink): void {
  const type = typeOf(record);
  if (!type) {
    sink.problem(line, `"type" must be one of ${Object.keys(RECORD_TYPES).join(', ')}`);
    return;
  }
  const faults = faultsOf(record, { ...COMMON, ...type.fields });
  if (faults.length > 0) {
    sink.problem(line, `invalid ${record.type} record: ${faults.join('; ')}`);
    return;
  }

  const cycleId = asId(record.cycle);
  const emit = emitAt(sink, line, asTime(record.timestamp));
  if (cycleId) sink.select(cycleId);
  emit({
    kind: 'identity',
    cycleId,
    sessionId: asString(record.session),
    instance: asString(record.instance),
    task: asId(record.task),
    repository: asString(record.repository),
    branch: asString(record.branch),
    version: asString(record.version),
    headless: true,
    mayOmitCalls: !logsTools,
  });
  const values = pick(record, type.fields);
  const text = `${record.type} ${Object.keys(values).length > 0 ? JSON.stringify(values) : ''}`.trim();
  for (const body of [type.translate(values, { text, key })].flat()) emit(body);
}

/** Our own format, for runners that have none. `docs/event-format.md` describes it. */
export const events: Format = {
  name: 'events',
  claimsRecord(record) {
    const type = typeOf(record);
    if (!type) return false;
    // Other producers have records of these names too, so without a `cycle` only the two lifecycle markers count.
    const isMarker = record.type === 'status' || record.type === 'tool';
    return 'cycle' in record || (isMarker && faultsOf(record, type.fields).length === 0);
  },
  createReader(sink) {
    let records = 0;
    let logsTools = false;
    return {
      record(record, line) {
        logsTools ||= record.type === 'tool';
        readRecord(record, line, String(++records), logsTools, sink);
      },
    };
  },
};
