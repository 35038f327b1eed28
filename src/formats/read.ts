import { describeForeign } from '../input/foreign.ts';
import { createPicker, type Picker } from '../input/json/pick.ts';
import { streamRecords } from '../input/records.ts';
import type { Source } from '../input/source.ts';
import { InputError } from '../util/errors.ts';
import { asString, type JsonObject } from '../util/json.ts';
import { memoizeByObject } from '../util/memoize.ts';
import type { Format, Reader, Sink } from './format.ts';
import { FORMATS } from './index.ts';

/** Lines held while the format is not yet known. Past this, the oldest are counted or reported and let go. */
const MOST_HELD = 2000;

export interface Dispatcher extends Required<Reader> {
  /** The format that claimed the input, once one has. */
  format(): Format | undefined;
}

/** Tells the format from the content, then gives its reader every item, those before the telling one too. */
export function createDispatcher(sink: Sink, source: string, onFormat?: (format: Format) => void): Dispatcher {
  let format: Format | undefined;
  let reader: Reader = {};
  let held: [item: JsonObject | string, line: number][] = [];

  function deliver(item: JsonObject | string, line: number): void {
    if (typeof item !== 'string') {
      if (reader.record) reader.record(item, line);
      else sink.unknown(asString(item.type) ?? '(no type)');
    } else if (reader.text) reader.text(item, line);
    else if (item.trim())
      sink.problem(line, /^\s*[{[]/.test(item) ? 'damaged line: not valid JSON' : 'not a JSON record');
  }

  function release(): void {
    for (const [item, line] of held) deliver(item, line);
    held = [];
  }

  function take(item: JsonObject | string, line: number): void {
    if (format) deliver(item, line);
    else hold(item, line);
  }

  function hold(item: JsonObject | string, line: number): void {
    held.push([item, line]);
    format = FORMATS.find((each) => (typeof item === 'string' ? each.claimsText?.(item) : each.claimsRecord?.(item)));
    if (format) {
      onFormat?.(format);
      reader = format.createReader(sink, source);
    }
    if (format || held.length > MOST_HELD) release();
  }

  return { record: take, text: take, end: () => reader.end?.(), format: () => format };
}

/** No reader knows the file. In a folder or an archive that is no error, as they hold other files too. */
export class ForeignInput extends InputError {}

const pickerFor = memoizeByObject(createPicker);

export interface ReadOptions {
  /** Hears the format's name before the first event. */
  onFormat(name: string): void;
  /** Build only the fields that the reader looks at. The events are the same. */
  skim?: boolean;
}

/** Streams a source's events into `sink`, and pauses after each chunk. */
export async function* streamEvents(
  source: Source,
  { onFormat, skim }: ReadOptions,
  sink: Sink,
): AsyncGenerator<void, void> {
  let picker: Picker | undefined;
  const dispatcher = createDispatcher(sink, source.name, (format) => {
    onFormat(format.name);
    if (skim && format.fields) picker = pickerFor(format.fields);
  });
  let first: JsonObject | string | undefined;
  const steps = streamRecords(source, {
    record(record, line) {
      first ??= record;
      dispatcher.record(record, line);
    },
    text(text, line) {
      if (text.trim()) first ??= text;
      dispatcher.text(text, line);
    },
    problem: sink.problem,
    picker: () => picker,
  });
  try {
    yield* steps;
  } finally {
    dispatcher.end();
  }
  if (!dispatcher.format()) throw new ForeignInput(describeForeign(first));
}
