import { detach } from '../../util/text.ts';
import { labelBeside } from '../detectors/forms.ts';
import { labelOf } from '../detectors/label-names.ts';
import { decodeBase64 } from '../encodings.ts';

/** The fields that tie records together. An id in one of them stays, even if a cookie elsewhere has the same value. */
const ID_KEYS =
  /^(?:(?:parent|leaf|logicalParent|sourceToolAssistant)?(?:uuid|Uuid|UUID)|timestamp|(?:session|request|prompt|message)(?:Id|_id)|(?:parent_)?tool_use_id|(?:t|parentT|sourceT)oolUseID|call_id|id)$/;
const ID = /^(?:(?:msg|toolu|req|call)_\w{1,60}|[\dT:.-]{19,30}Z)$/;
const UUID = /^[0-9a-f]{8}-[0-9a-f-]{27}$/;
/** Keys that change how a value is read, besides the names of secrets. */
const TELLING_KEYS = /cookies?$|host(?:name)?$|server$|domain$|^(?:data|base64|encrypted_content|d[pq]?|p|qi?|k)$/i;
const FLAG = /^--?[A-Za-z][\w-]*$/;
const KEY_HEADER = '-----BEGIN PRIVATE KEY-----\n';
const LONGEST_NAME = 100;
const CHUNK_TAIL = 2000;

type Role = 'id' | 'telling' | 'name' | 'value' | 'text' | 'chunk' | 'stream' | 'other';

function roleOf(key: string): Role {
  if (key.length > LONGEST_NAME) return 'other';
  if (ID_KEYS.test(key)) return 'id';
  if (key === 'text' || key === 'chunk' || key === 'stream') return key;
  if (/^(?:name|key|ParameterKey)$/i.test(key)) return 'name';
  if (/^(?:value|ParameterValue)$/i.test(key)) return 'value';
  return labelOf(key) || TELLING_KEYS.test(key) ? 'telling' : 'other';
}

const under = (key: string): string => `"${key}": "`;

/** Follows the strings of JSON in order, and says what surrounds each in a form that the detectors of text can read. */
export interface Fields {
  /** `opens` is set when the key's value is an object. `at` is its opening quote in the line. */
  key(key: string, opens: boolean, at: number): void;
  /** The context of a value, or null for an id. `at` is its closing quote in `line`. */
  value(raw: string, isElement: boolean, line: string, at: number): string | null;
  /** The context of a number under the last key. */
  number(): string;
}

export function followFields(): Fields {
  const roles = new Map<string, Role>();
  const chunkTails = new Map<string, string>();
  let key = '';
  let keyStart = 0;
  let role: Role = 'other';
  let parent = '';
  let name = '';
  let stream = '';
  let elements: string[] = [];
  let keyLines = '';

  /** An array may be a command's arguments, a header's name and value, or the lines of a file. */
  function elementContext(raw: string): string {
    const previous = elements.at(-1) ?? '';
    const inKey = keyLines;
    const command = FLAG.test(previous) || raw.startsWith('-p') ? `${elements.join(' ')} ` : '';
    if (/BEGIN [A-Z ]{0,30}PRIVATE KEY.{0,20}$/.test(raw.slice(-80))) keyLines = KEY_HEADER;
    else keyLines = inKey && raw.length < LONGEST_NAME && !raw.includes('END ') ? `${KEY_HEADER}${raw}\n` : '';
    if (elements.push(raw.length > LONGEST_NAME ? '' : raw) > 12) elements.splice(1, 1);
    if (inKey || command) return inKey || command;
    if (/^[\w-]+$/.test(previous) && labelOf(previous)) return `"${previous}", "`;
    return role === 'telling' ? under(key) : '';
  }

  /** Paperclip logs a process's output in chunks that may end anywhere, even inside a token. */
  function chunkContext(raw: string): string {
    const tail = chunkTails.get(stream) ?? '';
    chunkTails.set(stream, detach((tail + raw).slice(-CHUNK_TAIL)));
    return tail;
  }

  function memberContext(raw: string, line: string, at: number): string {
    if (role === 'name') name = raw.length > LONGEST_NAME ? '' : raw;
    if (role === 'stream') stream = raw.slice(0, 10);
    if (role === 'chunk') return chunkContext(raw);
    const beside = (role === 'value' || role === 'text') && labelBeside(line, keyStart, at + 1);
    if (beside) {
      name = '';
      return under(beside.kind === 'key' ? 'api_key' : beside.kind);
    }
    if (role === 'value') {
      const ownName = /^",\s*"(?:name|key)": ?"([\w.-]+)"/i.exec(line.slice(at, at + LONGEST_NAME))?.[1] ?? name;
      name = '';
      return under(ownName || parent);
    }
    if (role === 'telling' || key === 'key') return under(key);
    // A Kubernetes Secret's values have any names.
    const isSecretData =
      parent === 'stringData' || (parent === 'data' && raw.length % 4 === 0 && raw.length >= 12 && decodeBase64(raw));
    return isSecretData ? under('secret') : '';
  }

  return {
    key(next, opens, at) {
      key = next;
      keyStart = at;
      const known = roles.get(next);
      role = known ?? roleOf(next);
      if (!known && roles.size < 10_000 && next.length <= LONGEST_NAME) roles.set(detach(next), role);
      if (opens) parent = next.slice(0, LONGEST_NAME);
      if (elements.length > 0) elements = [];
      keyLines = '';
    },
    value(raw, isElement, line, at) {
      if (role === 'id' && (ID.test(raw) || (key !== 'id' && UUID.test(raw)))) return null;
      const context = isElement ? elementContext(raw) : memberContext(raw, line, at);
      if (line[at + 1] === '}') parent = name = '';
      return context;
    },
    number: () => (role === 'telling' && labelOf(key)?.sure ? under(key) : ''),
  };
}
