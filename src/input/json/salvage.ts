import { isObject, type JsonObject, parseJson } from '../../util/json.ts';
import { LIMITS } from '../limits.ts';
import { walkBrackets } from './nesting.ts';

export interface Salvage {
  before: JsonObject[];
  /** What is left between the whole records at the start of the line and those at its end. */
  torn: string;
  after: JsonObject[];
}

const firstKey = (text: string): string => text.slice(0, text.indexOf('"', 2) + 1);

/** The whole object that starts (1) or ends (-1) the text. */
function objectAtEdge(text: string, direction: 1 | -1): { value: JsonObject; json: string } | undefined {
  const { match, deepest } = walkBrackets(text, direction === 1 ? 0 : text.length - 1, direction);
  if (match === -1 || deepest > LIMITS.nesting) return undefined;
  const json = direction === 1 ? text.slice(0, match + 1) : text.slice(match);
  const value = parseJson(json);
  return isObject(value) ? { value, json } : undefined;
}

/** An object where the torn record expects a value is its own, unless it opens just as that record does. */
function isPartOf(torn: string, json: string): boolean {
  if (!json.includes('"')) return true;
  return /[:,[]$/.test(torn.slice(-1)) && firstKey(json) !== firstKey(torn) && !walkBrackets(torn, 0, 1).endsInString;
}

/** Finds the whole records on a line where writers ran into each other, or where one died in mid-record. */
export function salvage(line: string): Salvage {
  const before: JsonObject[] = [];
  const after: JsonObject[] = [];
  let torn = line.trim();
  while (torn.startsWith('{')) {
    const found = objectAtEdge(torn, 1);
    if (!found) break;
    before.push(found.value);
    torn = torn.slice(found.json.length).trimStart();
    if (torn.startsWith(',')) torn = torn.slice(1).trimStart();
  }
  while (torn.endsWith('}')) {
    const found = objectAtEdge(torn, -1);
    if (!found) break;
    const rest = torn.slice(0, -found.json.length).trimEnd();
    if (isPartOf(rest, found.json)) break;
    after.push(found.value);
    torn = rest;
  }
  return { before, torn, after: after.reverse() };
}
