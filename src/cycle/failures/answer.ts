import { asId, isObject, type JsonObject, parseJson } from '../../util/json.ts';
import { anyOf } from '../../util/patterns.ts';
import { UPDATES } from '../calls/intent.ts';
import type { Step } from '../cycle.ts';

const LARGEST_ERROR = 4000;
const ERROR_SENTENCE = anyOf(
  '',
  /^(?:Error\b[^\n]{0,80}:|ERROR|MCP error|Failed to |(?:Request|Authentication) failed)/,
  /^(?:(?:Permission|Access) denied|Forbidden|Unauthorized)/,
  /^(?:HTTP (?:Error )?[45]\d\d|[45]\d\d (?:Client|Server) Error)/,
);
/** A read can find nothing, but a write that answers so did not happen. */
const WRITE_REFUSED = anyOf(
  'i',
  /^(?:Could not|Couldn't|Cannot|Unable to|Invalid) /,
  /^[\w '#!-]{1,80} (?:not found|does not exist|failed|is not (?:allowed|permitted|available|valid))\b/,
);
const ERROR_STATUS = /^[45]\d\d(?: |$)/;

const isFilled = (value: unknown): boolean =>
  typeof value === 'object' && value !== null ? Object.keys(value).length > 0 : Boolean(value);

function tellsOfError(answer: JsonObject, { act, state }: Step): boolean {
  if (answer.success === false || answer.ok === false || answer.isError === true) return true;
  // A record that was read, or a status that is echoed, may tell of an error without being one.
  if (act === 'status' && state === 'error') return isFilled(answer.error);
  const reads = act === 'read' || act === 'wait';
  if (reads && ('id' in answer || 'key' in answer)) return false;
  if (isFilled(answer.error) || isFilled(answer.errors) || isFilled(answer.errorMessages)) return true;
  if (answer.status !== state && (answer.status === 'error' || (answer.status === 'failed' && !reads))) return true;
  if (!('message' in answer || 'detail' in answer)) return false;
  const codes = [answer.message, answer.status, answer.statusCode, answer.status_code];
  return 'documentation_url' in answer || codes.some((code) => ERROR_STATUS.test(asId(code) ?? ''));
}

/** Whether a result that claims success is a JSON object that only reports an error. */
export function isErrorObject(text: string, step: Step): boolean {
  if (text.length > LARGEST_ERROR || !/^\s*\{/.test(text) || !/rror|false|failed|"message"|"detail"/i.test(text))
    return false;
  const answer = parseJson(text);
  if (!isObject(answer)) return false;
  if (isObject(answer.result) && tellsOfError(answer.result, step)) return true;
  return (typeof answer.result === 'string' && isErrorAnswer(answer.result, step)) || tellsOfError(answer, step);
}

/** The same, as an object or as a sentence. */
export const isErrorAnswer = (text: string, step: Step): boolean =>
  isErrorObject(text, step) ||
  (text.length <= LARGEST_ERROR && (ERROR_SENTENCE.test(text) || (UPDATES.has(step.act) && WRITE_REFUSED.test(text))));
