import { isObject, type JsonObject, parseJson } from '../../util/json.ts';
import { clip, fileName } from '../../util/text.ts';
import { emitAt } from '../emit.ts';
import type { Decision } from '../event.ts';
import type { Format } from '../format.ts';

/** What the runner would make of a script's output. A `breach` of the protocol comes with the status `error`. */
export interface ScriptOutput {
  status: Decision;
  content?: string;
  breach?: string;
}

const isDecision = (value: unknown): value is Decision => value === 'start' || value === 'skip' || value === 'error';
const breach = (what: string): ScriptOutput => ({ status: 'error', breach: what });

function describeNonJson(text: string): string {
  const lines = text.split('\n').filter((line) => line.trim());
  const others = lines.filter((line) => !(line.trimStart().startsWith('{') && isObject(parseJson(line))));
  const objects = lines.length - others.length;
  const [extra] = others;
  if (extra === undefined) return `it printed ${objects} JSON objects, and the runner takes exactly one`;
  const quote = `"${clip(extra.trim())}"`;
  if (objects === 0) return `its output is not one JSON object: it starts ${quote}`;
  return `it printed more than its JSON object: ${quote} belongs on standard error`;
}

/** Holds a preflight script's standard output against the protocol: exactly one `{status, content}` object. */
export function checkScriptOutput(output: string): ScriptOutput {
  const text = output.trim();
  if (!text) return breach('it printed nothing');
  const value = parseJson(text);
  if (value === undefined) return breach(describeNonJson(text));
  if (!isObject(value)) return breach('it printed JSON that is not an object');
  const { status, content = '' } = value;
  if (typeof status !== 'string') return breach('its object has no status: give start, skip or error');
  if (!isDecision(status)) return breach(`its status is "${clip(status)}", which is not start, skip or error`);
  if (typeof content !== 'string') return breach('its content is not a string');
  if (status === 'start' && !content) return breach('it said start with empty content');
  return { status, content };
}

function isScriptOutput(record: JsonObject): boolean {
  const { status, content } = record;
  if (typeof status !== 'string') return false;
  const hasOnlyItsKeys = Object.keys(record).every((key) => key === 'status' || key === 'content');
  if (hasOnlyItsKeys) return content !== undefined || status === 'start' || status === 'skip';
  return typeof content === 'string' && (status === 'start' || status === 'skip');
}

/** The saved standard output of one preflight script. */
export const rehorScript: Format = {
  name: 'rehor-preflight',
  claimsRecord: isScriptOutput,
  createReader(sink, source) {
    const items: string[] = [];
    let firstLine: number | undefined;
    function add(text: string, line: number): void {
      firstLine ??= line;
      items.push(text);
    }
    return {
      text: add,
      record: (record, line) => add(JSON.stringify(record), line),
      end() {
        const { status, content, breach } = checkScriptOutput(items.join('\n'));
        const name = fileName(source);
        const emit = emitAt(sink, firstLine ?? 1, null);
        const text = breach ? `${name} broke the protocol: ${breach}` : clip(`${status}: ${content}`);
        emit({ kind: 'script', name, status, content, text });
        emit({ kind: 'decision', decision: status, text });
      },
    };
  },
};
